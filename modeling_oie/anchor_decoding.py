"""Turn the default model's outputs into statements and lists. PyTorch and ONNX Runtime both end here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .decoding import ARGUMENT, CONTEXT, OBJECT, RELATION, SUBJECT, group_words
from .scoring import scored
from .statements import Coordination, Reading, Statement
from .words import Piece


class AnchorArrays(NamedTuple):
    """Each has a row for every anchor."""

    anchors: np.ndarray  # its piece and its word
    probabilities: np.ndarray
    is_list: np.ndarray
    added_words: np.ndarray
    slots: np.ndarray  # this and the rest have a column for every word
    certainties: np.ndarray
    opens_argument: np.ndarray


def decode(
    pieces: Sequence[Piece], arrays: AnchorArrays, added_words: Sequence[str], score_weights: Mapping[str, float] | None
) -> list[Reading]:
    readings = [Reading([], []) for _ in pieces]
    rows = zip(*[array.tolist() for array in arrays], strict=True)
    for (number, anchor), probability, is_list, added, slots, certainties, opens_argument in rows:
        words = pieces[number].words
        groups, arguments = group_words(words, slots[: len(words)], opens_argument)
        if is_list:
            if conjuncts := _conjuncts(words, anchor, arguments):
                readings[number].lists.append(Coordination(anchor, conjuncts))
        elif groups[SUBJECT] and (groups[RELATION] or (added_words[added] and groups[OBJECT])):
            score = probability * _confidence(certainties[: len(words)], groups)
            slot_words = groups[SUBJECT], groups[RELATION], groups[OBJECT], arguments, groups[CONTEXT]
            readings[number].statements.append(Statement(*slot_words, added_words[added], anchor, score))
    if score_weights:
        for piece, reading in zip(pieces, readings, strict=True):
            reading.statements[:] = scored(reading.statements, piece.words, score_weights)
    return readings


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
