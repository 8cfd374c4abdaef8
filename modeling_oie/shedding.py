"""An argument sheds what another statement already says of it: a relative clause, a title, examples."""

import re
from collections.abc import Sequence

from .english import RELATIVES, is_plural
from .statements import Statement

_DEFINITE = set("the this his her its their our my one".split())
_PAST = re.compile(r"\b(?:was|were|had|have|did|\w+ed)\b")
_QUANTIFIERS = {"any", "most", "all", "every", "each", "few", "such"}
# With one of these, a noun says nothing true without its clause: "the first woman who flew".
_RESTRICTING = set(
    "no few all any every each only most those none anyone anybody anything everyone everybody everything nobody "
    "nothing someone something first second third last next best worst least same one way largest smallest oldest "
    "youngest highest biggest greatest longest earliest".split()
)


def holds_clause(slot: list[int], statements: Sequence[Statement], words: Sequence[str]) -> bool:
    """Whether a slot is itself a statement, as the object of "said" is."""
    return any(
        other.anchor in slot and other.subject[0] in slot and not other.added_words and not _clause_start(other, words)
        for other in statements
    )


def shed(slot: list[int], statements: Sequence[Statement], words: Sequence[str], is_subject: bool) -> list[int]:
    """`words` are in lower case."""
    for other in statements:
        if other.anchor not in slot:
            continue
        if _is_title(other, slot):
            slot = slot[slot.index(other.subject[0]) :]
        elif (start := _clause_start(other, words)) and (kept := [index for index in slot if index < start]):
            # "A copy that is locked" and "the states that stayed" are not just any copy or all the states.
            is_one_thing = words[kept[0]] in _DEFINITE and not words[kept[-1]].endswith("s")
            if (not is_subject or is_one_thing or other.added_words == "include") and _RESTRICTING.isdisjoint(
                [words[index] for index in kept]
            ):
                slot = kept
    return slot


def only_restricts(statement: Statement, others: Sequence[Statement], words: Sequence[str]) -> bool:
    """Neither "most germs that enter the gut die" nor "students who cheat fail" says that any of them do so."""
    subject = statement.subject
    is_kind = len(subject) == 1 and is_plural(words[subject[0] : subject[0] + 1]) and not statement.added_words
    is_rule = (
        is_kind
        and any(statement.anchor in other.subject for other in others)
        and not _PAST.search(" ".join([words[index] for index in statement.relation]))
    )
    return bool(words[subject[0]] in _QUANTIFIERS or is_rule) and _clause_start(statement, words) > subject[-1]


def named(slot: list[int], statements: Sequence[Statement], typed: Sequence[str]) -> list[int]:
    """Of "her brother, Ivo Hart,", the name is the better argument."""
    for other in statements:
        is_after = other.added_words == "is" and other.object == slot and 0 < other.subject[0] - slot[-1] <= 2
        if is_after and not other.relation and other.score > 0.3 and typed[other.subject[-1]][0].isupper():
            return other.subject
    return slot


def _is_title(other: Statement, slot: list[int]) -> bool:
    """The slot is "Velt founder Ana Roos", and `other` says who Ana Roos is."""
    described = other.relation + other.object
    return (
        other.added_words in ("is", "is … of")
        and bool(described)
        and other.subject[-1] == slot[-1]
        and other.subject[0] in slot
        and slot[0] >= min(described) - 1
        and max(described) < other.subject[0]
    )


def _clause_start(other: Statement, words: Sequence[str]) -> int:
    """Where `other` starts to describe a noun before it; 0 if it does not."""
    if other.added_words == "include":
        return other.subject[-1] + 1
    if not other.relation or (
        other.relation == [other.anchor] == [other.subject[-1] + 1] and words[other.anchor] == "in"
    ):
        return 0
    verb, noun_end = other.relation[0], other.subject[-1]
    for part in (other.object, *other.arguments):
        if part and part[-1] < other.subject[0]:
            between = words[part[-1] + 1 : other.subject[0]]
            if RELATIVES.issuperset(between) and (between or part is other.object):
                return part[-1] + 1  # "the book that she wrote", "the town where she lives"
    if "whose" in [words[index] for index in other.subject]:
        return next(index for index in other.subject if words[index] == "whose")
    if noun_end < verb and words[noun_end + 1] in RELATIVES:
        return noun_end + 1
    # The subject may lie further back, as in "Hart is a pilot who flew".
    if noun_end < verb and words[verb - 1] in ("who", "which", "that"):
        return verb - 1
    return verb if other.added_words and noun_end < verb else 0
