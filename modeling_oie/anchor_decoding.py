"""Turn the default model's outputs into statements and lists. PyTorch and ONNX Runtime both end here."""

from collections.abc import Mapping, Sequence
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from .decoding import CONTEXT, OBJECT, RELATION, SUBJECT, group_words
from .mending import mended
from .scoring import scored
from .statements import Coordination, Reading, Statement
from .words import Piece

BEST_ANCHOR_FLOOR = 0.003  # a sentence's likeliest anchor needs only this
_UNSURE = 0.08  # the least probability of a second choice that is weighed
_CHANGE = 0.35  # a change of slot multiplies a reading's probability by this


class AnchorArrays(NamedTuple):
    """Each has a row for every anchor."""

    anchors: np.ndarray  # its piece and its word
    probabilities: np.ndarray
    is_list: np.ndarray
    added_words: np.ndarray
    slots: np.ndarray  # this and the rest have a column for every word
    second_slots: np.ndarray
    certainties: np.ndarray
    second_certainties: np.ndarray
    opens_argument: np.ndarray


def decode(
    pieces: Sequence[Piece], arrays: AnchorArrays, added_words: Sequence[str], score_weights: Mapping[str, float] | None
) -> list[Reading]:
    readings = [Reading([], []) for _ in pieces]
    rows = list(zip(*[array.tolist() for array in arrays], strict=True))
    best = [0.0] * len(pieces)
    for (number, _), probability, *_ in rows:
        best[number] = max(best[number], probability)
    for (number, anchor), probability, is_list, added, *choices, opens_argument in rows:
        words = pieces[number].words
        slots, certainties = _smoothed(*[row[: len(words)] for row in choices])
        groups, arguments = group_words(words, slots, opens_argument)
        if is_list:
            if conjuncts := _conjuncts(words, anchor, arguments):
                readings[number].lists.append(Coordination(anchor, conjuncts))
        elif groups[SUBJECT] and (groups[RELATION] or (added_words[added] and groups[OBJECT])):
            template = added_words[added] if groups[RELATION] else added_words[added].partition(" …")[0]
            if probability == best[number] < 0.5 and words[-1] == "." and groups[RELATION]:
                # "The bank funds farms." could be a heading, but for its stop: a sentence has a verb, and this is it.
                probability, template = probability / (probability + BEST_ANCHOR_FLOOR), ""
            score = probability * _confidence(certainties, groups)
            slot_words = groups[SUBJECT], groups[RELATION], groups[OBJECT], arguments, groups[CONTEXT]
            readings[number].statements.append(Statement(*slot_words, template, anchor, score))
    for piece, reading in zip(pieces, readings, strict=True):
        statements = mended(reading.statements, piece.words)
        reading.statements[:] = scored(statements, piece.words, score_weights) if score_weights else statements
    return readings


def _smoothed(
    slots: list[int], seconds: list[int], certainties: list[float], second_certainties: list[float]
) -> tuple[list[int], list[float]]:
    """Where words waver between two slots, take the likeliest reading once each change of slot has paid its cost.

    Word by word, "skaters from the city" could come out as the object "skaters city" and the argument "from the".
    """
    unsure = [index for index, second in enumerate(second_certainties) if second > _UNSURE]
    for _, run in groupby(enumerate(unsure), lambda pair: pair[1] - pair[0]):
        indices = [index for _, index in run]
        paths: list[tuple[float, int, tuple[bool, ...]]] = [(1.0, slots[indices[0] - 1] if indices[0] else 0, ())]
        for index in indices:
            options = (slots[index], certainties[index], False), (seconds[index], second_certainties[index], True)
            paths = [
                max([(odds * chance * (last == slot or _CHANGE), slot, (*path, swaps)) for odds, last, path in paths])
                for slot, chance, swaps in options
            ]
        following = slots[indices[-1] + 1] if indices[-1] + 1 < len(slots) else 0
        _, best = max([(odds * (last == following or _CHANGE), path) for odds, last, path in paths])
        for index in compress(indices, best):
            slots[index], certainties[index] = seconds[index], second_certainties[index]
    return slots, certainties


def _confidence(certainties: list[float], groups: list[list[int]]) -> float:
    """A statement is as doubtful as its slots are: the product of each one's mean certainty."""
    confidence = sum(certainties) / len(certainties)
    for group in groups[SUBJECT : OBJECT + 1]:
        if group:
            confidence *= sum([certainties[index] for index in group]) / len(group)
    return min(confidence, 1.0)


def _conjuncts(words: list[str], coordinator: int, tagged: list[list[int]]) -> list[list[int]]:
    """Empty unless they lie on both sides of the coordinator."""
    conjuncts: list[list[int]] = []
    for group in tagged:
        for position, index in enumerate(group):
            if index == coordinator:
                continue
            if not position or not conjuncts or conjuncts[-1][-1] != index - 1:
                conjuncts.append([])
            conjuncts[-1].append(index)
    conjuncts = [one for one in conjuncts if any(words[index][-1].isalnum() or len(words[index]) > 1 for index in one)]
    return conjuncts if conjuncts and conjuncts[0][0] < coordinator < conjuncts[-1][0] else []
