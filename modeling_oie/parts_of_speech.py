"""A tagger's inputs: word pieces with their words' parts of speech, and the predicates that hinting tries."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .parsers import parse_words
from .words import Piece, pad

# The Penn Treebank tags of spaCy's English models. Checkpoints depend on this order.
_PENN_TAGS = (
    "$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT POS PRP PRP$ RB "
    "RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ``"
)
POS_IDS = {tag: number for number, tag in enumerate(["other", "hint", *_PENN_TAGS.split()])}
_AUXILIARIES = set("am is are was were be been being 's 're 'm has have had having 've 'd do does did".split())


class Reading(NamedTuple):
    """One pass of a tagger over a piece."""

    piece: Piece
    pos: list[str]
    hint: int | None = None  # the word that is marked as the predicate's head


def parts_of_speech(pieces: Sequence[Piece], parser: str) -> list[list[str]]:
    documents = parse_words([piece.words for piece in pieces], parser, ["tagger"])
    return [[token.tag_ for token in document] for document in documents]


def main_verbs(words: Sequence[str], pos: Sequence[str]) -> list[int]:
    """Every verb but the auxiliaries."""
    kept = [index for index, tag in enumerate(pos) if not tag.startswith("RB")]
    helpers = {a for a, b in pairwise(kept) if words[a].lower() in _AUXILIARIES and pos[b].startswith("VB")}
    return [index for index in kept if pos[index].startswith("VB") and index not in helpers]


def tagger_inputs(readings: Sequence[Reading], hint_token_id: int) -> dict[str, np.ndarray]:
    """A hint is a token put before its word. The prediction block reads that token in the word's place."""
    token_rows, pos_rows, start_rows = [], [], []
    for piece, pos, hint in readings:
        tokens, starts = list(piece.token_ids), piece.word_starts
        word_at = dict(zip(starts, pos, strict=True))
        pos_ids, tag = [], "other"
        for position, shape in enumerate(piece.shape_ids):
            tag = word_at.get(position, tag) if shape else "other"
            pos_ids.append(POS_IDS.get(tag, 0))
        if hint is not None:
            tokens.insert(starts[hint], hint_token_id)
            pos_ids.insert(starts[hint], POS_IDS["hint"])
            starts = [start + (index > hint) for index, start in enumerate(starts)]
        token_rows.append(tokens)
        pos_rows.append(pos_ids)
        start_rows.append(starts)
    return {
        "input_ids": pad(token_rows),
        "attention_mask": pad([[1] * len(row) for row in token_rows]),
        "pos_ids": pad(pos_rows),
        "word_starts": pad(start_rows, -1),
    }
