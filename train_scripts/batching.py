"""Deal examples into batches."""

from collections.abc import Iterator, Sequence
from random import Random

from modeling_oie.train_scripts.examples import Example

_BATCHES_PER_POOL = 50


def epoch_batches(examples: Sequence[Example], size: int, tokens: int, random: Random) -> list[list[Example]]:
    """Shuffled batches of similar length, which waste little on padding. Given `tokens`, that is their size."""
    order = random.sample(examples, len(examples))
    batches: list[list[Example]] = []
    for start in range(0, len(order), size * _BATCHES_PER_POOL):
        pool = sorted(order[start : start + size * _BATCHES_PER_POOL], key=lambda example: len(example.piece.token_ids))
        batches += _by_tokens(pool, tokens) if tokens else [pool[at : at + size] for at in range(0, len(pool), size)]
    random.shuffle(batches)
    return batches


def _by_tokens(pool: Sequence[Example], tokens: int) -> Iterator[list[Example]]:
    """A sentence counts, with its padding, once for each of its tuples."""
    batch: list[Example] = []
    pairs = 0
    for example in pool:
        own = len(example.statements) or 1
        if batch and (pairs + own) * len(example.piece.token_ids) > tokens:
            yield batch
            batch, pairs = [], 0
        batch.append(example)
        pairs += own
    yield batch
