"""What keeps a statement from being a plain fact: who reports it, or its condition."""

from collections.abc import Iterator

from modeling_oie.datasets_scripts.labeller.clauses import (
    SUBJECTS,
    chain,
    first_conjunct,
    is_finite,
    subject_of,
    verb_group,
)
from modeling_oie.datasets_scripts.labeller.conditions import condition_opening, is_condition
from modeling_oie.datasets_scripts.labeller.phrases import phrase
from modeling_oie.datasets_scripts.trees import Token

_REPORTING = set(
    "say tell add ask argue believe claim think note write explain report state suggest warn insist admit recall "
    "reply answer declare announce conclude observe remark comment continue agree predict estimate contend assert "
    "maintain complain suppose guess hope fear feel reckon wonder seem appear shout cry joke stress acknowledge allege "
    "find show indicate know promise respond confirm point".split()
)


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
    return is_condition(token) or _is_source(token) or is_speaker_aside(token)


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
    if above.dep == "ROOT" and above.word in {"note", "recall", "remember", "notice"} and not above.first(*SUBJECTS):
        return False
    is_cleft = above.lemma == "be" and above.first("prep") and not above.first("acomp", "attr", "neg")
    if is_cleft and any(subject.word == "it" for subject in above.each("nsubj")):
        return False  # "It was in 1902 that the club began"
    is_result = any(
        word.word in {"so", "such"}
        for token in (above, *above.each("acomp", "attr", "advmod"))
        for word in token.children
    )
    return not is_result


def context_of(anchor: Token) -> list[Token]:
    words: list[Token] = []
    for token, is_own_clause in _scopes(anchor):
        if is_reported(token):
            words += _report_frame(token)
        if anchor.is_verb and is_condition(token):
            words += condition_opening(token)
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
