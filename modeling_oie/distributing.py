"""Split a statement's lists, where it is true of each member alone."""

import re
from collections.abc import Container, Sequence
from itertools import groupby

from .english import ARTICLES, COORDINATORS, PREPOSITIONS
from .mending import quoted_whole
from .statements import Coordination, Statement

MAX_READINGS = 32  # of one tuple; a list that would give more stays whole

_TOGETHER = re.compile(
    r"\b(?:together|jointly|respectively|combined|collectively|altogether|each other|one another|in common|in total)\b"
)
# What is said of a group as a whole. These are matched in the relation and the object.
_JOINT_PREDICATE = re.compile(
    r"(?:^| )(?:(?:met|meets?|married|marry|divorced?|agreed?|disagreed?|differ(?:ed)?|fought|fight|separated?"
    r"|interact|competed?|split|parted|argued|dated|quarrell?ed|joined|connected|linked|related|engaged)"
    r"(?:$| (?:in|on|at|by|over|for|about|again)\b)"
    r"|(?:merged?|collided?|shared?|overlap|intersect|diverged?|converged?|collaborated?|teamed|coexist|alternated?"
    r"|form(?:ed)?|comprised?|constituted?|ma[dk]e up|exchanged?|swapped)\b)"
    r"|^(?:\w+ )*?(?:are|were|been|be|became|become|remain|remained) (?:[\w-]+ ){0,3}?"
    r"(?:cousins|brothers|sisters|siblings|twins|friends|rivals|enemies|partners|allies|neighbou?rs|colleagues"
    r"|classmates|lovers|parents|relatives|couple|pair|team|duo|two|three|four|similar|different|alike|identical|equal"
    r"|equivalent|distinct|same|opposites|synonyms|only)\b(?! (?:to|from|with|as)\b)"
)
# Before a list, these make its members parts of one thing.
_JOINING = re.compile(
    r"\b(?:between|among|amongst"
    r"|(?:combination|combining|mixture|mix|blend|alloy|merger|union|junction|intersection|confluence|sum|total|ratio"
    r"|marriage|coalition|alliance|fusion|hybrid|son|daughter|child|children|consist\w*|composed|made|made up) of"
    r"|(?:divid\w+|split\w*|separat\w+) into|(?:limited|restricted|confined)(?: \w+ly)? to"
    r"|combin(?:e|es|ed|ing)|connect(?:s|ed|ing)?|link(?:s|ed|ing)|(?:mix|merg|compar|separat)(?:es|ed|ing)|compris\w+"
    r")(?: the| an?| both)?$"
)
_SINGULAR_VERB = re.compile(r"(?:\w+ly |also |now |still )?(?!always|sometimes|perhaps|thus)\w*[^s\W]s\b")
_BEFORE_MEMBER = PREPOSITIONS | {",", ":", "(", "including", "both"}
_OFFERING = re.compile(r"\b(?:can|includes?|including|such as)\b")


def distributed(
    statement: Statement, lists: Sequence[Coordination], words: Sequence[str], negated: bool, closed: Container[int]
) -> list[Statement]:
    """`words` are in lower case. A list among the `closed` words stays whole."""
    readings = [statement]
    # An outer list comes first, so that an inner one is split only in the readings that still hold it.
    for found in sorted(lists, key=lambda one: one.conjuncts[0][0] - one.conjuncts[-1][-1]):
        if found.coordinator not in closed and _distributes(statement, found, words, negated):
            found = _completed(found, _slot_of(statement, found) or [], words)
            more = [one for reading in readings for one in _members(reading, found, words)]
            readings = more if len(more) <= MAX_READINGS else readings
    return readings


def is_list_member(statement: Statement, lists: Sequence[Coordination]) -> bool:
    """In "pumps, valves and pipes", the valves look like an apposition."""
    if statement.relation or statement.added_words not in ("is", "are"):
        return False
    for found in lists:
        ends = [
            next((number for number, conjunct in enumerate(found.conjuncts) if index in conjunct), None)
            for index in (statement.subject[-1], statement.object[0])
        ]
        if None not in ends and ends[0] != ends[1]:
            return True
    return False


def _completed(found: Coordination, slot: list[int], words: Sequence[str]) -> Coordination:
    """The model sometimes misses the first members of a list, or takes two for one."""
    conjuncts = [part for conjunct in found.conjuncts for part in _between_commas(conjunct, words)]
    while (comma := conjuncts[0][0] - 1) - 1 in slot and words[comma] == ",":
        has_article = words[conjuncts[0][0]] in ARTICLES
        start = comma
        while (
            start - 1 in slot and words[start - 1] not in _BEFORE_MEMBER and (has_article or words[start - 1] != "the")
        ):
            start -= 1
        if not 0 < comma - start <= len(conjuncts[0]) + 2:
            break
        conjuncts.insert(0, list(range(start, comma)))
    return Coordination(found.coordinator, conjuncts)


def _between_commas(conjunct: list[int], words: Sequence[str]) -> list[list[int]]:
    parts = [list(part) for is_comma, part in groupby(conjunct, lambda index: words[index] == ",") if not is_comma]
    parts = [part[words[part[0]] in COORDINATORS and len(part) > 1 :] for part in parts]
    return parts if len(parts) > 2 and max(map(len, parts)) <= 3 else [conjunct]


def _slot_of(statement: Statement, found: Coordination) -> list[int] | None:
    for slot in (statement.subject, statement.object, *statement.arguments):
        if found.coordinator in slot:
            return slot if all(not set(slot).isdisjoint(conjunct) for conjunct in found.conjuncts) else None
    return None


def _distributes(statement: Statement, found: Coordination, words: Sequence[str], negated: bool) -> bool:
    if not (slot := _slot_of(statement, found)):
        return False

    def text(*parts: list[int]) -> str:
        return " ".join([words[index] for part in parts for index in part])

    before = [index for index in slot if index < found.conjuncts[0][0]]
    lead = text(statement.relation if slot is statement.object else [], before)
    if _JOINING.search(lead) or "between" in lead or _TOGETHER.search(" ".join(words)):
        return False
    if words[found.coordinator] in ("or", "nor"):
        # "Did not visit Peru or Chile" denies each, and "can" or "such as" offers each. Otherwise neither is stated.
        denies = negated and slot is not statement.subject and words[slot[0]] not in ("no", "neither")
        return denies or (not negated and bool(_OFFERING.search(f"{statement.added_words} {lead}")))
    if slot is statement.subject:
        is_sum = bool(statement.object) and any(words[index][0].isdigit() for index in statement.object[:2])
        counts = is_sum and not any(len(words[index]) == 4 for index in statement.object[:3])  # a year is no sum
        is_one_thing = bool(_SINGULAR_VERB.match(text(statement.relation)))  # "Barnes and Noble sells books"
        if (
            counts
            or is_one_thing
            or len(before) > 2
            or _JOINT_PREDICATE.search(text(statement.relation, statement.object))
        ):
            return False
        return words[slot[0]] not in ("no", "only", "not")
    return not negated and "only" not in lead.split()


def _members(statement: Statement, found: Coordination, words: Sequence[str]) -> list[Statement]:
    if not (slot := _slot_of(statement, found)):
        return [statement]
    first, last = found.conjuncts[0][0], found.conjuncts[-1][-1]
    before = [index for index in slot if index < first and words[index] not in ("both", "either")]
    after = [index for index in slot if index > last]
    members = []
    for conjunct in found.conjuncts:
        own = before + [index for index in conjunct if index in slot] + after
        own = quoted_whole(own, words) or own
        members.append(
            statement._replace(
                subject=own if slot is statement.subject else statement.subject,
                object=own if slot is statement.object else statement.object,
                arguments=[own if slot is argument else argument for argument in statement.arguments],
            )
        )
    return members
