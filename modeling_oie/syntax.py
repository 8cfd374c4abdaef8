"""A generator's inputs: word pieces, and each word's part of speech and place in the dependency tree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .parsers import parse_words
from .parts_of_speech import POS_IDS
from .words import Piece, model_inputs, pad

# The labels of spaCy's English models. Checkpoints depend on this order.
_LABELS = (
    "ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj csubjpass dative "
    "dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis pcomp pobj poss preconj "
    "predet prep prt punct quantmod relcl xcomp"
)
DEPENDENCY_IDS = {label: number for number, label in enumerate(["other", *_LABELS.split()])}


class Syntax(NamedTuple):
    pos_ids: list[int]
    dependency_ids: list[int]
    heads: list[int]  # a root is its own head


def syntax_of(pieces: Sequence[Piece], parser: str) -> list[Syntax]:
    return [
        Syntax(
            [POS_IDS.get(token.tag_, 0) for token in document],
            [DEPENDENCY_IDS.get(token.dep_, 0) for token in document],
            [token.head.i for token in document],
        )
        for document in parse_words([piece.words for piece in pieces], parser, ["tagger", "parser"])
    ]


def generator_inputs(
    pieces: Sequence[Piece], syntax: Sequence[Syntax], word_ids: Sequence[list[int]]
) -> dict[str, np.ndarray]:
    inputs = model_inputs(pieces)
    del inputs["shape_ids"]
    columns = dict(zip(Syntax._fields, map(pad, zip(*syntax, strict=True)), strict=True))
    return {**inputs, **columns, "word_ids": pad(word_ids, -1)}
