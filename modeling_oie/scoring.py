"""The scoring head: a logistic model of a statement's precision, from its confidence and its form."""

import math
from collections.abc import Mapping, Sequence

from .statements import Statement

SURE_SCORE = 0.3  # the least that a statement gets when the tagger is sure of it
_MOST_GAIN = 1.5  # over the tagger's confidence
_SAYING = {"said", "says", "say", "told", "added"}
_PRONOUNS = {"he", "she", "it", "they", "we", "i", "you"}


def cues(statement: Statement, statements: Sequence[Statement], words: Sequence[str]) -> dict[str, float]:
    """`statements` are all those of its piece, each with the tagger's confidence as its score."""
    subject, relation, object_, arguments, context, added, anchor, confidence = statement
    rest = len(object_) + sum(map(len, arguments))
    is_inside = holds = rivals = 0.0
    for other in statements:
        if other is not statement:
            if anchor in other.object or anchor in other.subject or any(anchor in one for one in other.arguments):
                is_inside = max(is_inside, other.score)
            if other.anchor in object_ or other.anchor in subject or any(other.anchor in one for one in arguments):
                holds = max(holds, other.score)
            if other.score > confidence and (anchor in other.relation or (object_ and other.object == object_)):
                rivals = 1.0
    kind = "verb" if not added else "participle" if relation and added != "is … of" else added.replace("are", "is")
    return {
        "bias": 1.0,
        kind: 1.0,
        "confidence": confidence,
        "log confidence": math.log(confidence + 0.01),
        "subject length": math.log(len(subject)),
        "relation length": math.log(len(relation) or 1),
        "object length": math.log(rest or 1),
        "long object": max(rest - 12, 0) / 10,
        "no object": float(not object_),
        "arguments": min(len(arguments), 3),
        "context": float(bool(context)),
        "pronoun": float(words[subject[0]].lower() in _PRONOUNS),
        "subject distance": math.log(abs(anchor - subject[-1]) or 1),
        "inside another": is_inside,
        "holds another": holds,
        "has a rival": rivals,
        "sentence length": math.log(len(words)) - 3,
        "reports": float(words[anchor].lower() in _SAYING),
        "share of the sentence": (len(subject) + len(relation) + rest) / len(words),
    }


def scored(statements: Sequence[Statement], words: Sequence[str], weights: Mapping[str, float]) -> list[Statement]:
    """CaRB gives part credit to garbled tuples, and none to many true ones, so the tagger's confidence bounds each."""

    def score(statement: Statement) -> float:
        total = sum([weights.get(name, 0.0) * value for name, value in cues(statement, statements, words).items()])
        return min(max(1 / (1 + math.exp(-total)), SURE_SCORE * statement.score), _MOST_GAIN * statement.score)

    return [Statement(*statement[:-1], score(statement)) for statement in statements]
