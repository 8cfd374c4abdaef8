"""A piece's records, as tuples or as triples."""

from collections.abc import Iterable, Iterator

from .record import Record, slot_text, with_added_words
from .statements import Reading, Statement, build_record, slot_pieces
from .triples import Triple, TripleMaker
from .words import Piece


def records_of(text: str, piece: Piece, reading: Reading, form: str) -> list[Record]:
    """In text order. Where two anchors give one statement, the likelier one stays."""
    distinct: dict[str, tuple[Statement, Record]] = {}
    for statement in sorted(reading.statements, key=lambda statement: statement.score):
        if record := build_record(text, piece, statement):
            distinct[repr(statement[:4])] = statement, record
    tuples = sorted(distinct.values(), key=lambda pair: pair[0].anchor)
    return [record for _, record in tuples] if form == "tuples" else triple_records(text, piece, reading, tuples)


def triple_records(text: str, piece: Piece, reading: Reading, tuples: list[tuple[Statement, Record]]) -> list[Record]:
    """A fact that two tuples give comes once."""
    triples: dict[tuple[str, ...], Record] = {}
    maker = TripleMaker(reading, piece.words)
    for statement, record in tuples:
        for triple in _as_records(text, piece, maker.triples(statement, record["negated"]), statement, record):
            key = triple["subject"], f"{triple['relation']} {triple['object']}", triple["context"] or ""
            if key not in triples or triple["score"] > triples[key]["score"]:
                triples[key] = triple
    return list(triples.values())


def _as_records(
    text: str, piece: Piece, triples: Iterable[Triple], statement: Statement, whole: Record
) -> Iterator[Record]:
    """Each has its tuple's negation, modality and context."""
    for triple in triples:
        subject, relation, object_ = (slot_pieces(text, piece, slot) for slot in triple[:3])
        added = (
            f"{statement.added_words} … {triple.unsaid}"
            if triple.unsaid and "…" not in statement.added_words
            else statement.added_words
        )
        if subject:
            record, offsets = whole.copy(), whole["offsets"].copy()
            offsets.update({"subject": subject, "relation": relation, "object": object_, "arguments": []})
            offsets.update({"context": list(map(list, offsets["context"])), "sentence": offsets["sentence"].copy()})
            record.update(
                {
                    "subject": slot_text(text, subject),
                    "relation": with_added_words(added, slot_text(text, relation)),
                    "object": slot_text(text, object_),
                    "arguments": [],
                    "score": round(triple.score, 4),
                    "offsets": offsets,
                }
            )
            yield record
