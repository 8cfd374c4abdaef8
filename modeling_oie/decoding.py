"""Turn the slots that a model gives to words into statements."""

from collections.abc import Sequence

import numpy as np

from .statements import Statement
from .words import Piece

SLOTS = ("subject", "relation", "object", "argument", "context")
TAGS = ("O", *(f"{edge}-{slot}" for slot in SLOTS for edge in "BI"))
SUBJECT, RELATION, OBJECT, ARGUMENT, CONTEXT = range(1, 6)
IGNORED = -100  # the label of padding
TRUTH_WORDS = set("not n't never no neither nor may might can could should must would shall".split())
MINOR_WORDS = set(
    "am is are was were be been being has have had do does did will would can could may might must shall should not "
    "n't never also to of in on at by for from with as into about up out off down over that a an the".split()
)


def decode(
    pieces: Sequence[Piece],
    anchors: Sequence[Sequence[int]],
    anchor_probabilities: Sequence[float],
    added_words: Sequence[str],
    tag_probabilities: np.ndarray,
) -> list[list[Statement]]:
    """`anchors` holds (piece, word) pairs; the other arguments have one entry for each."""
    begins, insides = tag_probabilities[..., 1::2], tag_probabilities[..., 2::2]
    slot_probabilities = np.concatenate([tag_probabilities[..., :1], begins + insides], -1)
    slots = slot_probabilities.argmax(-1).tolist()
    certainties = slot_probabilities.max(-1).tolist()
    opens_argument = (begins[..., ARGUMENT - 1] > insides[..., ARGUMENT - 1]).tolist()
    statements: list[list[Statement]] = [[] for _ in pieces]
    for row, (number, anchor) in enumerate(anchors):
        words = pieces[number].words
        groups, arguments = group_words(words, slots[row][: len(words)], opens_argument[row])
        is_complete = groups[RELATION] or (added_words[row] and groups[OBJECT])
        if groups[SUBJECT] and is_complete:
            statements[number].append(
                Statement(
                    subject=groups[SUBJECT],
                    relation=groups[RELATION],
                    object=groups[OBJECT],
                    arguments=arguments,
                    context=groups[CONTEXT],
                    added_words=added_words[row],
                    anchor=anchor,
                    score=anchor_probabilities[row] * _confidence(certainties[row][: len(words)], groups),
                )
            )
    return statements


def _confidence(certainties: list[float], groups: list[list[int]]) -> float:
    """A statement is as doubtful as its slots are: the product of each one's mean certainty."""
    confidence = sum(certainties) / len(certainties)
    for group in groups[SUBJECT : OBJECT + 1]:
        if group:
            confidence *= sum([certainties[index] for index in group]) / len(group)
    return min(confidence, 1.0)


def group_words(
    words: list[str], slots: list[int], opens_argument: list[bool]
) -> tuple[list[list[int]], list[list[int]]]:
    """The word indices of each slot, and of each further argument."""
    # A lost "not" or "may" would turn the statement into another, so it joins the slot that it stands before.
    for index in range(len(words) - 2, -1, -1):
        if not slots[index] and SUBJECT <= slots[index + 1] <= OBJECT and words[index].lower() in TRUTH_WORDS:
            slots[index] = slots[index + 1]
    groups: list[list[int]] = [[] for _ in range(len(SLOTS) + 1)]
    arguments: list[list[int]] = []
    for index, slot in enumerate(slots):
        groups[slot].append(index)
        if slot == ARGUMENT:
            if opens_argument[index] or not arguments:
                arguments.append([])
            arguments[-1].append(index)
    return groups, arguments


def main_word(words: Sequence[str]) -> int:
    """The index of a relation's last word that is no auxiliary, preposition or article; failing that, its first."""
    return max((index for index, word in enumerate(words) if word.lower() not in MINOR_WORDS), default=0)


def without_near_duplicates(statements: Sequence[Statement]) -> list[Statement]:
    """Keep the likeliest reading of each predicate. Two share it if either's relation holds the other's head."""

    def holds(statement: Statement, other: Statement) -> bool:
        # An apposition's relation is all added, and its head is in its object.
        return other.anchor in (statement.relation or statement.object * (not other.relation))

    kept: list[Statement] = []
    for statement in sorted(statements, key=lambda statement: -statement.score):
        if not any(holds(statement, other) or holds(other, statement) for other in kept):
            kept.append(statement)
    return kept
