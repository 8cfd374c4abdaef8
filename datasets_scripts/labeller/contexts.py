"""What keeps a statement from being a plain fact: who reports it, or its condition."""

from collections.abc import Iterator
from itertools import takewhile

from modeling_oie.datasets_scripts.labeller.clauses import (
    SUBJECTS,
    chain,
    first_conjunct,
    is_finite,
    subject_of,
    verb_group,
)
from modeling_oie.datasets_scripts.labeller.phrases import is_set_off, phrase
from modeling_oie.datasets_scripts.trees import Token

_REPORTING = set(
    "say tell add ask argue believe claim think note write explain report state suggest warn insist admit recall "
    "reply answer declare announce conclude observe remark comment continue agree predict estimate contend assert "
    "maintain complain suppose guess hope fear feel reckon wonder seem appear shout cry joke stress acknowledge allege "
    "find show indicate know promise respond confirm point".split()
)
_CONDITION_MARKS = {"if", "unless", "provided", "providing", "assuming", "supposing"}
_CONDITION_OPENINGS = (
    "as long as",
    "so long as",
    "in case",
    "in the event",
    "on condition",
    "provided that",
    "only if",
)
_HABIT_MARKS = {"when", "whenever", "once"}
_OPENING_WORDS = {*_CONDITION_MARKS, *_HABIT_MARKS, *" ".join(_CONDITION_OPENINGS).split()} - {"the"}


def _opens_with(token: Token, openings: tuple[str, ...]) -> bool:
    return " ".join(word.word for word in phrase(token)[:4]).startswith(openings)


def _is_condition(token: Token) -> bool:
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


def _condition_opening(condition: Token) -> list[Token]:
    """The "unless" or "provided that" of a condition. "Had they paid" has none."""
    return list(takewhile(lambda token: token.word in _OPENING_WORDS, phrase(condition)))


def _is_source(token: Token) -> bool:
    is_opinion = token.word == "in" and any(
        word.word in {"view", "opinion"} and word.first("poss") for word in token.children
    )
    return token.dep in {"prep", "advcl"} and (token.word == "according" or is_opinion)


def is_speaker_aside(token: Token) -> bool:
    """The "she said" of "The dam, she said, is safe"."""
    return (
        token.dep == "parataxis" and token.lemma in _REPORTING and not token.first("ccomp") and bool(subject_of(token))
    )


def gives_context(token: Token) -> bool:
    return _is_condition(token) or _is_source(token) or is_speaker_aside(token)


def is_misparsed_report(clause: Token) -> bool:
    """spaCy often takes the content of "said that A and that B" for an adverbial clause."""
    if (
        clause.dep != "advcl"
        or clause.index < clause.head.index
        or not clause.first(*SUBJECTS)
        or not is_finite(clause)
    ):
        return False
    opening = clause.subtree()[0]
    links = [mark.word for mark in clause.each("mark")] + [
        word.word for word in clause.each("advmod") if word is opening
    ]
    follows_verb = opening.previous is clause.head
    is_reporting = clause.head.lemma in _REPORTING
    return (links == ["that"] and (follows_verb or is_reporting)) or (not links and follows_verb and is_reporting)


def is_reported(clause: Token) -> bool:
    """Whether a clause is the content of a saying, belief or claim. Parsers also hang run-on clauses this way."""
    above = clause.head
    if clause.dep == "acl":
        return bool(clause.first("mark")) and is_finite(clause)
    if clause.dep in SUBJECTS:
        return any(mark.word == "that" for mark in clause.each("mark"))
    if clause.dep != "ccomp":
        return False
    if clause.index < above.index:
        parted = any(token.word == ";" and clause.index < token.index < above.index for token in above.children)
        is_quoted = any(token.tag == "''" and token.index < above.index for token in above.children)
        has_content = any(token.index > above.index for token in above.each("ccomp", "xcomp"))
        return not parted and (
            (above.lemma in _REPORTING and not has_content) or (is_quoted and not above.first("dobj", "attr", "acomp"))
        )
    is_result = any(
        word.word in {"so", "such"}
        for token in (above, *above.each("acomp", "attr", "advmod"))
        for word in token.children
    )
    return not is_result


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
        if _opens_with(token, ("in the event",)) and token.dep == "prep":
            return True
        if (_is_condition(token) and not _condition_opening(token)) or (
            token.dep != "ccomp" and not _is_condition(token) and marks & {"if", "whether", "lest", "than"}
        ):
            return True
        if token.is_verb and (_offers_alternative(token) or (token.dep == "conj" and _offers_alternative(token.head))):
            return True
        if token.dep == "advcl" and _opens_with(token, ("as though", "so that", "in order", "even when")):
            return True
    return False


def context_of(anchor: Token) -> list[Token]:
    words: list[Token] = []
    for token, is_own_clause in _scopes(anchor):
        if is_reported(token):
            words += _report_frame(token)
        if anchor.is_verb and _is_condition(token):
            words += _condition_opening(token)
        for child in token.children if is_own_clause else []:
            if gives_context(child) and child is not anchor and child not in anchor.ancestors():
                words += phrase(child)
    return words


def _scopes(anchor: Token) -> Iterator[tuple[Token, bool]]:
    """Each word above the anchor, and whether its condition or source reaches down to the anchor."""
    reaches = anchor.is_verb
    below = None
    for token in (anchor, *anchor.ancestors()):
        if below is not None:
            stands_apart = (
                below.dep == "conj" and below.first(*SUBJECTS) and any(link.word == "but" for link in token.each("cc"))
            )
            if (below.dep in {"relcl", "acl"} and token is not anchor and not is_reported(below)) or stands_apart:
                reaches = False
            if below.dep == "ccomp" and not is_reported(below) and is_finite(below):
                reaches = False
        yield token, reaches
        below = token


def _report_frame(clause: Token) -> list[Token]:
    """Who says it, and how: "the mayor told reporters", "It is unlikely", "She asked whether"."""
    above = clause.head
    words = [mark for mark in clause.each("mark") if mark.word in {"if", "whether"}]
    if not above.is_verb:
        words += phrase(above, [clause, *above.each("cc", "conj")])
        if above.dep not in {"acomp", "attr", "dobj", "oprd"} or not above.head.is_verb:
            return words
        clause, above = above, above.head  # "is sure that", "denied the claim that"
    verbs = chain(above)
    words += [token for verb in verbs for token in verb_group(verb)] + verbs[0].each("expl")
    if clause.dep not in SUBJECTS:
        words += subject_of(verbs[0])
    complements = [token for token in above.each("dobj", "dative", "acomp", "attr", "oprd") if token is not clause]
    inside = set(first_conjunct(clause).subtree()) if clause.is_verb else set()
    return [
        token
        for token in words + [word for token in complements for word in phrase(token)]
        if token not in inside or token.dep == "mark"
    ]
