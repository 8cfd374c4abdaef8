"""Read `negated`, `modal` and `context_type` off a statement's words, so that they never disagree with its slots.

Phrases arrive in lower case, with one space between words: "does n't close".
"""

import re

from .record import ContextType

_NOT = r"(?:not|n't)(?! (?:only|just|merely|least)\b)"
_NEGATED_RELATION = re.compile(
    rf"(?<!\S)(?:{_NOT}|never|cannot|neither|nor|nowhere|no(?! (?:doubt|less|fewer))|unable to"
    r"|(?:fail|refus|declin|neglect)(?:e|s|es|ed|ing)? to(?= \w)|den(?:y|ies|ied) \w+ing)(?!\S)"
)
_NEGATED_PHRASE = re.compile(
    rf"(?:(?:almost|virtually|absolutely) )?(?:{_NOT}(?! (?:more|less|fewer) than)|none|nobody|nothing"
    r"|nowhere|neither|never|no-one|unable to|no(?! (?:\d|\.|doubt|(?:more|less|fewer|later|earlier) than)))(?!\S)"
)
_NEGATED_ARGUMENT = re.compile(
    r"(?:never|nowhere|no longer|not(?: yet| at all)?$|(?:to|by) (?:nobody|no one|none)"
    r"|(?:in|at|under|by|on) no (?:event|case|way|time|point|stage|circumstances?|means|account))\b"
)
_HEDGES = r"perhaps|maybe|possibly|probably|presumably|potentially|likely|unlikely"
_MODAL_RELATION = re.compile(
    rf"(?<!\S)(?:may|might|can|cannot|ca|could|should|must|shall|sha|would|ought|{_HEDGES}"
    r"|'d(?! (?:\w+ly |never |not )?(?:been|had|\w+ed)\b)|(?:has|have|had|needs?) to)(?!\S)"
)
_MODAL_ARGUMENT = re.compile(rf"(?:most |very |quite )?(?:{_HEDGES})")
_HEARSAY = {"allegedly", "reportedly", "supposedly", "purportedly", "reputedly", "apparently"}
_QUESTION = re.compile(r"\b(?:ask|wonder|[ie]nquir|question)(?:e|s|es|ed|ing)?\b|\bwhether$")
_INDIRECT_IF = re.compile(r"\b(?:ask|wonder|[ie]nquir|kn[oe]w|see|check|determin|sure|unclear|doubt)\w*(?: \w+)? if$")
_CONDITION = re.compile(
    r"\b(?:if|unless|provided that|assuming|supposing|(?:as|so) long as|in case|in the event|on condition"
    r"|when|whenever|except where|to the extent)\b|^(?:provided|providing|once|should|had|were|until)\b"
)


def is_negated(subject: str, relation: str, object_: str, arguments: list[str]) -> bool:
    return bool(
        _NEGATED_RELATION.search(relation)
        or _NEGATED_PHRASE.match(subject)
        or _NEGATED_PHRASE.match(object_)
        or any(map(_NEGATED_ARGUMENT.match, arguments))
    )


def is_modal(relation: str, arguments: list[str]) -> bool:
    return bool(_MODAL_RELATION.search(relation) or any(map(_MODAL_ARGUMENT.fullmatch, arguments)))


def qualifies(argument: str) -> bool:
    """Whether an argument denies or hedges its whole statement."""
    return bool(
        (_NEGATED_ARGUMENT.match(argument) and not argument.startswith(("to ", "by n")))
        or argument == "by no means"
        or _MODAL_ARGUMENT.fullmatch(argument)
        or argument in _HEARSAY
    )


def hearsay_words(words: list[str], relation: list[int], arguments: list[list[int]]) -> list[int]:
    """An "allegedly" stays in its slot, and is the statement's context too."""
    candidates = relation + [argument[0] for argument in arguments if len(argument) == 1]
    return sorted(index for index in candidates if words[index].lower() in _HEARSAY)


def context_type(context: str) -> ContextType:
    """Where a statement is both reported and conditional, the condition counts."""
    if _INDIRECT_IF.search(context):
        return "question"
    if _CONDITION.search(context):
        return "condition"
    return "question" if _QUESTION.search(context) else "attribution"
