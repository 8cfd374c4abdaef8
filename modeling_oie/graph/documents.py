"""Gather records into documents of triples."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from modeling_oie.decoding import main_word
from modeling_oie.files import decoded
from modeling_oie.forms import triple_records
from modeling_oie.record import Record, slot_text
from modeling_oie.statements import Reading, Statement
from modeling_oie.words import Piece, plain_form, word_spans

_FIELDS = Record.__required_keys__


def read_records(path: str | Path) -> Iterator[dict[str, Any]]:
    """What `oie extract` wrote: JSON Lines or Parquet."""
    if Path(path).suffix == ".parquet":
        from pyarrow.parquet import ParquetFile

        rows: Iterable[Any] = (row for batch in ParquetFile(path).iter_batches() for row in batch.to_pylist())
    else:
        from modeling_oie.corpus.tables import json_entries

        content = Path("/dev/stdin" if str(path) == "-" else path).read_bytes()
        rows = json_entries("".join(decoded([content])).split("\n"))
    for number, row in enumerate(rows):
        place, row = row if isinstance(row, tuple) else (f"row {number}", row)
        if isinstance(row, str) or not row.keys() >= _FIELDS:
            cause = row if isinstance(row, str) else f"it has no {min(_FIELDS - row.keys())!r}"
            raise ValueError(f"{path}, {place}: {cause}. A graph is made from the output of `oie extract`.")
        yield row


def documents_of(extractions: Iterable[Any]) -> Iterator[list[Any]]:
    """Each document's triples, in text order. An item is a record, or the list of one document's records."""
    documents: dict[tuple[Any, ...], list[Any]] = {}
    sentences: dict[tuple[Any, ...], str] = {}
    repeats: dict[tuple[Any, ...], int] = {}
    for number, item in enumerate(extractions):
        for record in [item] if isinstance(item, Mapping) else [{"document": number, **record} for record in item]:
            name = record.get("source"), record.get("document")
            # Two texts can have one name, as two runs on standard input do.
            place = name, repeats.get(name, 0), record["offsets"]["sentence"][0]
            if sentences.setdefault(place, record["sentence"]) != record["sentence"]:
                repeats[name] = repeats.get(name, 0) + 1
                sentences[name, repeats[name], place[2]] = record["sentence"]
            documents.setdefault((name, repeats.get(name, 0)), []).append(record)
    are_tuples = {key[0][0] for key, records in documents.items() if any(record["arguments"] for record in records)}
    for ((source, _), _), records in documents.items():
        records.sort(key=_sentence_start)
        if source in are_tuples:
            records = [triple for _, some in groupby(records, _sentence_start) for triple in _as_triples(list(some))]
        yield records


def _sentence_start(record: Any) -> int:
    return record["offsets"]["sentence"][0]


def _as_triples(records: list[Any]) -> list[Record]:
    """One sentence's tuples. Their lists stay whole: only the model finds those."""
    sentence, start = records[0]["sentence"], _sentence_start(records[0])
    spans = word_spans(sentence)
    piece = Piece(spans, [plain_form(sentence[first:end]) for first, end in spans], [], [], [], None)  # type: ignore[arg-type]

    def indices(pieces: list[list[int]]) -> list[int]:
        return [at for first, end in pieces for at, span in enumerate(spans) if first - start <= span[0] < end - start]

    tuples = []
    for record in records:
        offsets = record["offsets"]
        subject, relation, object_ = (indices(offsets[slot]) for slot in ("subject", "relation", "object"))
        own = slot_text(sentence, [[first - start, end - start] for first, end in offsets["relation"]])
        added = (
            " … ".join(filter(None, map(str.strip, record["relation"].rsplit(own, 1)))) if own else record["relation"]
        )
        anchor = relation[main_word([piece.words[at] for at in relation])] if relation else object_[0]
        arguments = list(filter(None, map(indices, offsets["arguments"])))
        tuples.append((Statement(subject, relation, object_, arguments, [], added, anchor, record["score"]), record))
    triples = triple_records(sentence, piece, Reading([statement for statement, _ in tuples], []), tuples)
    for triple in triples:
        offsets = triple["offsets"]
        for pair in (*offsets["subject"], *offsets["relation"], *offsets["object"]):
            pair[:] = pair[0] + start, pair[1] + start
    return triples
