"""Even out a corpus's predicates, as in section 3.4 of Mtumbuka's thesis."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from random import Random

from modeling_oie.datasets_scripts.schema import Row, Tuple
from modeling_oie.decoding import main_word

# A predicate that occurs at least this often keeps this many of its tuples.
_QUOTAS = ((100_001, 3000), (10_000, 1000), (1000, 500), (500, 200), (50, 50), (0, 0))


def predicate_head(found: Tuple) -> str:
    words = found["relation"].lower().split() or [""]
    return words[main_word(words)]


def downsample(read: Callable[[], Iterable[Row]], seed: int = 0) -> Iterator[Row]:
    """Draw each predicate's quota of tuples uniformly. `read` is called twice, and only counts stay in memory.

    A row stays whole if any of its tuples is drawn: without the others, it would teach a model to miss them.
    """
    unseen = Counter(predicate_head(found) for row in read() for found in row["tuples"])
    wanted = {head: next(quota for least, quota in _QUOTAS if count >= least) for head, count in unseen.items()}
    random = Random(seed)
    for row in read():
        is_drawn = False
        for head in map(predicate_head, row["tuples"]):
            if random.randrange(unseen[head]) < wanted[head]:
                wanted[head] -= 1
                is_drawn = True
            unseen[head] -= 1
        if is_drawn:
            yield row
