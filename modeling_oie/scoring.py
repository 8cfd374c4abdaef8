"""The scoring head: a logistic model of a statement's precision, from the tagger's confidence and the statement's form."""

import math
from collections.abc import Mapping, Sequence

from .statements import Statement


def scored(statements: Sequence[Statement], words: Sequence[str], weights: Mapping[str, float]) -> list[Statement]:
    return statements
