"""Find where a tuple's phrases lie in its sentence. A word is any value that can be compared."""

import math
from collections.abc import Hashable, Sequence
from itertools import islice, pairwise, product

_MAX_PLACES = 6  # for one phrase
_MAX_COMBINATIONS = 2000  # of the places of a tuple's phrases

Place = list[int]  # word indices, in order


def places(phrase: Sequence[Hashable], sentence: Sequence[Hashable]) -> list[Place]:
    """Where a phrase may be: whole if it can be, otherwise in its longest runs. Missing words are skipped."""
    phrase = [word for word in phrase if word in sentence]
    if not phrase:
        return [[]]
    size, starts = 0, list(range(len(sentence)))
    while size < len(phrase) and (
        longer := [start for start in starts if start + size < len(sentence) and sentence[start + size] == phrase[size]]
    ):
        size, starts = size + 1, longer
    rests = places(phrase[size:], sentence)
    found = [[*range(start, start + size), *rest] for start in starts for rest in rests]
    found = [sorted(place) for place in found if len(set(place)) == len(place)]
    return sorted(found, key=lambda place: (_gaps(place), place[-1] - place[0]))[:_MAX_PLACES]


def best_placing(
    readings: Sequence[tuple[str, Place]], options: Sequence[Sequence[Place]], length: int
) -> tuple[str, list[Place]] | None:
    """Pick one of the relation's `readings` (added words, place of the rest), and a place for each other phrase.

    Returns the added words and all places, the relation's first; or None where some word would be used twice.
    """
    best, lowest = None, math.inf
    combinations = ((others, reading) for others in product(*options) for reading in readings)
    for others, (added_words, relation) in islice(combinations, _MAX_COMBINATIONS if readings else 0):
        groups = [relation, *others]
        used = [index for group in groups for index in group]
        if used and len(set(used)) == len(used):
            # Prefer whole phrases, then the text's own words, then slots that lie close together.
            cost = sum(map(_gaps, groups)) + 0.6 * bool(added_words) + (max(used) - min(used)) / (2 * length)
            if cost < lowest:
                best, lowest = (added_words, groups), cost
    return best


def _gaps(indices: Place) -> float:
    """A short gap, as in "has since sold", counts for less than a long one."""
    return sum(min(1, 0.3 + 0.05 * (after - before)) for before, after in pairwise(indices) if after != before + 1)
