"""A model's statement, as word indices, and the record that users get for it."""

import re
from typing import NamedTuple

from .qualifiers import context_type, hearsay_words, is_modal, is_negated
from .record import Offsets, Pieces, Record, slot_text, with_added_words
from .words import Piece

_LINE_BREAK = re.compile(r"[\n\r\f\v\x85\u2028\u2029]")
_ASKING = re.compile(
    r"(?:how|why|who|where|what|did|does|is|are|was|were|has|can|should) |(?:when|which) (?:is|do|did|was)"
)
_LOOSE_MARKS = set(",;:.-–—") | {"--"}


class Statement(NamedTuple):
    subject: list[int]
    relation: list[int]
    object: list[int]
    arguments: list[list[int]]
    context: list[int]
    added_words: str
    anchor: int
    score: float


class Coordination(NamedTuple):
    coordinator: int
    conjuncts: list[list[int]]


class Reading(NamedTuple):
    """What a model finds in one piece."""

    statements: list[Statement]
    lists: list[Coordination]


def build_record(text: str, piece: Piece, statement: Statement) -> Record | None:
    """None where the subject or the relation turns out to be punctuation alone."""

    def offsets(indices: list[int]) -> Pieces:
        return slot_pieces(text, piece, indices)

    def plain(indices: list[int]) -> str:
        return " ".join([piece.words[index] for index in indices]).lower()

    subject, relation, object_ = offsets(statement.subject), offsets(statement.relation), offsets(statement.object)
    if not subject or not (relation or (statement.added_words and object_)):
        return None
    arguments = [pieces for pieces in map(offsets, statement.arguments) if pieces]
    context_words = statement.context or hearsay_words(piece.words, statement.relation, statement.arguments)
    context = offsets(context_words)
    kind = context_type(plain(context_words)) if context else None
    if not context and _is_question(piece.words):
        context, kind = offsets(list(range(len(piece.words)))), "question"
    relation_words, argument_words = plain(statement.relation), [plain(indices) for indices in statement.arguments]
    start, end = piece.spans[0][0], piece.spans[-1][1]
    return Record(
        subject=slot_text(text, subject),
        relation=with_added_words(statement.added_words, slot_text(text, relation)),
        object=slot_text(text, object_),
        arguments=[slot_text(text, pieces) for pieces in arguments],
        score=round(statement.score, 4),
        negated=is_negated(plain(statement.subject), relation_words, plain(statement.object), argument_words),
        modal=is_modal(relation_words, argument_words),
        context=slot_text(text, context) or None,
        context_type=kind,
        sentence=text[start:end],
        offsets=Offsets(
            subject=subject,
            relation=relation,
            object=object_,
            arguments=arguments,
            context=context,
            sentence=[start, end],
        ),
    )


def _is_question(words: list[str]) -> bool:
    """Also one typed without its mark, and a heading such as "How it works"."""
    last = next((word for word in reversed(words) if word not in "\"')]!"), "")
    return last == "?" or (last not in ".:;" and "," not in words and bool(_ASKING.match(" ".join(words[:2]).lower())))


def slot_pieces(text: str, piece: Piece, indices: list[int]) -> Pieces:
    """Join neighbouring words into slices. A line break starts a new slice, so wrapping never shows in a slot."""
    runs: list[list[int]] = []
    for index in indices:
        if runs and runs[-1][1] == index - 1:
            runs[-1][1] = index
        else:
            runs.append([index, index])
    pieces: Pieces = []
    for first, last in runs:
        while first <= last and piece.words[first] in _LOOSE_MARKS and piece.words[first] != "-":
            first += 1
        while first <= last and piece.words[last] in _LOOSE_MARKS:
            last -= 1
        if first <= last:
            start, end = piece.spans[first][0], piece.spans[last][1]
            if _LINE_BREAK.search(text, start, end):
                for index in range(first, last):
                    if _LINE_BREAK.search(text, piece.spans[index][1], piece.spans[index + 1][0]):
                        pieces.append([start, piece.spans[index][1]])
                        start = piece.spans[index + 1][0]
            pieces.append([start, end])
    return pieces
