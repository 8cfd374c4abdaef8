"""Conditions, and the clauses that state nothing."""

from itertools import takewhile

from modeling_oie.datasets_scripts.labeller.clauses import SUBJECTS, chain, verb_group
from modeling_oie.datasets_scripts.labeller.phrases import is_set_off, phrase
from modeling_oie.datasets_scripts.trees import Token

_CONDITION_MARKS = {"if", "unless", "provided", "providing", "assuming", "supposing"}
_CONDITION_OPENINGS = (
    "as long as",
    "so long as",
    "in case",
    "to the extent",
    "except where",
    "except when",
    "in the event",
    "on condition",
    "provided that",
    "only if",
)
_HABIT_MARKS = {"when", "whenever", "once"}
_OPENING_WORDS = {*_CONDITION_MARKS, *_HABIT_MARKS, *" ".join(_CONDITION_OPENINGS).split()} - {"the"}


def _opens_with(token: Token, openings: tuple[str, ...]) -> bool:
    return " ".join(word.word for word in phrase(token)[:4]).startswith(openings)


def is_condition(token: Token) -> bool:
    if token.dep not in {"advcl", "prep", "advmod"}:
        return False
    if (token.word in _CONDITION_MARKS and token.dep != "advcl") or _opens_with(token, _CONDITION_OPENINGS):
        return token.word not in _CONDITION_MARKS or bool(token.first("ccomp", "pcomp"))
    if token.dep != "advcl" or _opens_with(token, ("even ", "as if", "as though", "if anything")):
        return False
    marks = {word.word for word in token.each("mark", "advmod") if word.index < token.index}
    if marks & _CONDITION_MARKS or (token.word in {"provided", "providing", "assuming"} and token.first("ccomp")):
        return True
    if marks & _HABIT_MARKS and phrase(token)[0].word in _HABIT_MARKS:
        # In the past, "when" dates an event. In the present it states a rule.
        return not any(word.tag == "VBD" for verb in (token, chain(token.head)[0]) for word in verb_group(verb))
    return bool(token.first(*SUBJECTS)) and _opens_with(token, ("had ", "should ", "were "))


def condition_opening(condition: Token) -> list[Token]:
    """The "unless" or "provided that" of a condition. "Had they paid" has none."""
    return list(takewhile(lambda token: token.word in _OPENING_WORDS, phrase(condition)))


def _offers_alternative(verb: Token) -> bool:
    """Of "either A or B", and of two whole clauses joined by "or", neither is stated."""
    return any(link.word == "or" for link in verb.each("cc")) and any(
        other.is_verb and other.previous is not verb.first("cc") and (other.first(*SUBJECTS) or verb.first("preconj"))
        for other in verb.each("conj")
    )


def is_supposed(verb: Token) -> bool:
    """Whether a verb is inside a clause that states nothing, and has no word that could be its context."""
    for token in (verb, *verb.ancestors()):
        marks = {mark.word for mark in token.each("mark")}
        if token.dep == "relcl" and is_set_off(token):
            return False
        if _opens_with(token, ("in the event", "to the extent")) and token.dep == "prep":
            return True
        if (is_condition(token) and not condition_opening(token)) or (
            token.dep != "ccomp" and not is_condition(token) and marks & {"if", "whether", "lest", "than"}
        ):
            return True
        if token.is_verb and (_offers_alternative(token) or (token.dep == "conj" and _offers_alternative(token.head))):
            return True
        if token.dep == "advcl" and _opens_with(token, ("as though", "so that", "in order", "even when")):
            return True
    return False
