"""Turn the slots that a model gives to words into statements."""

from collections.abc import Sequence

from .statements import Statement

SLOTS = ("subject", "relation", "object", "argument", "context")
TAGS = ("O", *(f"{edge}-{slot}" for slot in SLOTS for edge in "BI"))
SUBJECT, RELATION, OBJECT, ARGUMENT, CONTEXT = range(1, 6)
IGNORED = -100  # the label of padding
TRUTH_WORDS = set("not n't never no neither nor may might can could should must would shall".split())
MINOR_WORDS = set(
    "am is are was were be been being has have had do does did will would can could may might must shall should not "
    "n't never also to of in on at by for from with as into about up out off down over that a an the".split()
)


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
