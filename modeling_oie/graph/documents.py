"""Gather records into documents of triples."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from modeling_oie.corpus.documents import FORMATS
from modeling_oie.corpus.lines import opened, text_lines
from modeling_oie.corpus.tables import json_entries
from modeling_oie.decoding import main_word
from modeling_oie.files import undecodable
from modeling_oie.forms import triple_records
from modeling_oie.record import Offsets, Record, slot_text
from modeling_oie.statements import Reading, Statement
from modeling_oie.words import Piece, plain_form, word_spans

_ROWS_AT_ONCE = 4096
_FIELDS = tuple(Record.__annotations__)
_SLOTS = tuple(Offsets.__annotations__)
_fields_of, _slots_of = itemgetter(*_FIELDS), itemgetter(*_SLOTS)


def read_records(path: str | Path) -> Iterator[dict[str, Any]]:
    """What `oie extract` wrote: JSON Lines or Parquet."""
    sentence = None
    for place, row in _rows(str(path)):
        try:
            if isinstance(row, str):
                raise TypeError(row)
            # As decoded, each record has its own copy of every key, and of its sentence.
            record = dict(zip(_FIELDS, _fields_of(row), strict=True))
            record["offsets"] = dict(zip(_SLOTS, _slots_of(row["offsets"]), strict=True))
        except (KeyError, TypeError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise ValueError(f"{path}, {place}: {cause}. A graph is made from the output of `oie extract`.") from None
        record["sentence"] = sentence = sentence if sentence == row["sentence"] else row["sentence"]
        for name in sorted(row.keys() - _FIELDS):
            record[sys.intern(name)] = row[name]
        yield record


def _rows(path: str) -> Iterator[tuple[str, Any]]:
    if Path(path).suffix in FORMATS["parquet"]:
        from pyarrow.parquet import ParquetFile

        rows = (row for batch in ParquetFile(path).iter_batches(_ROWS_AT_ONCE) for row in batch.to_pylist())
        yield from ((f"row {number}", row) for number, row in enumerate(rows))
        return
    with opened(path) as file:
        for place, row in json_entries(text_lines(file)):
            fault = isinstance(row, dict) and not str(row.get("sentence")).isascii() and undecodable(row["sentence"])
            yield place, fault[1] if fault else row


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
