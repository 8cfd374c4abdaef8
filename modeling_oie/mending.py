"""Mend the default model's statements. It tags for one anchor at a time, and cannot see what it gave the others."""

from collections.abc import Sequence

from .english import ARTICLES, COORDINATORS, COPULAS, PLURAL_VERBS, PREPOSITIONS, RELATIVES, is_plural
from .qualifiers import context_type, is_modal, is_negated
from .statements import Statement

_TRUSTED = 0.3  # a statement that is less sure than this changes no other
_SINGULARS = {"are": "is", "were": "was"}
_STRAY = RELATIVES | COORDINATORS | PREPOSITIONS | {","}


def mended(statements: Sequence[Statement], typed: Sequence[str]) -> list[Statement]:
    words = [word.lower() for word in typed]
    tidy = [_tidied(one, words) for one in statements if not _is_relative_pronoun(one.subject, words)]
    for number, statement in enumerate(tidy):
        for other in tidy:
            if other.anchor != statement.anchor and other.score >= _TRUSTED:
                if not statement.context and (context := _context_from(other, statement, words)):
                    statement = statement._replace(context=context)
                if statement.anchor > other.anchor and _describes_subject_of(other, statement, words):
                    statement = statement._replace(subject=other.subject)
        tidy[number] = _agreeing(statement, typed) if statement.added_words else statement
    return tidy


def _is_relative_pronoun(subject: list[int], words: list[str]) -> bool:
    return len(subject) == 1 and subject[0] > 0 and words[subject[0]] in ("which", "who")


def _tidied(statement: Statement, words: list[str]) -> Statement:
    subject, relation, object_, arguments, *_ = statement
    if len(relation) > 1 and words[relation[0]] in PREPOSITIONS and relation[0] < subject[0] < relation[1]:
        relation = [*relation[1:], relation[0]]  # "the house in which she lives"
    if len(object_) > 1 and words[object_[-1]] in COORDINATORS:
        object_ = object_[:-1]
    arguments = [one for one in arguments if len(one) > 2 or not _STRAY.issuperset([words[index] for index in one])]
    if '"' in words:
        subject, object_, *arguments = (quoted_whole(slot, words) for slot in (subject, object_, *arguments))
        subject, arguments = subject or statement.subject, list(filter(None, arguments))
    return statement._replace(subject=subject, relation=relation, object=object_, arguments=arguments)


def quoted_whole(slot: list[int], words: Sequence[str]) -> list[int]:
    """A lone quotation mark gets its partner, if that is next to the slot, or leaves the slot's edge."""
    marks = [index for index in slot if words[index] == '"']
    if len(marks) != 1:
        return slot
    if marks[0] in (slot[0], slot[-1]):
        return [index for index in slot if index != marks[0]]
    if '"' in words[slot[-1] + 1 : slot[-1] + 2]:
        return [*slot, slot[-1] + 1]
    return [slot[0] - 1, *slot] if slot[0] and words[slot[0] - 1] == '"' else slot


def _context_from(other: Statement, statement: Statement, words: list[str]) -> list[int]:
    """A clause that is what `other` reports, or is its condition, is no plain fact, whatever its own tags say."""
    if statement.added_words:
        return []
    if statement.anchor in other.context and statement.subject[0] - 1 in other.context:
        opening = [index for index in other.context if index < statement.subject[0]][-2:]
        return opening if context_type(" ".join([words[index] for index in opening])) == "condition" else []
    is_whole_object = (
        statement.anchor in other.object
        and statement.subject[0] == other.object[0]
        and RELATIVES.isdisjoint(words[statement.subject[-1] + 1 : statement.anchor])
    )
    if is_whole_object and other.relation and not other.added_words and words[other.relation[-1]] not in PREPOSITIONS:
        return sorted({*other.context, *other.subject, *other.relation})
    return []


def _describes_subject_of(other: Statement, statement: Statement, words: list[str]) -> bool:
    """In "Hart is a pilot who flew the route", it is Hart who flew it."""
    if not other.object or statement.subject[0] != other.object[0] or not statement.relation:
        return False
    relation = " ".join([words[index] for index in other.relation]) or other.added_words
    if relation.rpartition(" ")[2] not in COPULAS or words[other.subject[0]] in ("there", "this", "that", "what"):
        return False
    between = words[statement.subject[-1] + 1 : statement.relation[0]]
    follows = RELATIVES.issuperset(word for word in between if word != ",") and (between or statement.added_words)
    is_one_of_a_kind = words[other.object[0]] in ARTICLES
    subject = " ".join([words[index] for index in other.subject])
    return bool(follows and is_one_of_a_kind) and not (
        is_negated(subject, relation, "", []) or is_modal(relation, []) or other.context != statement.context
    )


def _agreeing(statement: Statement, typed: Sequence[str]) -> Statement:
    plural = is_plural([typed[index] for index in statement.subject])
    forms = {} if plural is None else PLURAL_VERBS if plural else _SINGULARS
    added = forms.get(statement.added_words)
    return statement._replace(added_words=added) if added else statement
