"""The rows of JSON Lines, CSV, Parquet and Hub data sets. Each is its place, and its text and id or what is wrong."""

import csv
import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, BinaryIO

from modeling_oie.corpus.documents import MAX_DOCUMENT_SIZE, TOO_LARGE, ReadingOptions

Row = tuple[str, tuple[Any, Any] | str]

_TEXT_NAMES = {"sentence", "sentences", "content", "contents", "body", "document", "passage", "paragraph", "article"}
_FIRST_ROWS = 50  # the header, or each column, is looked for in these
_NO_DELIMITER = "\x1f"
_decode = json.JSONDecoder(strict=False).decode


def _key(name: object) -> str:
    return str(name).strip().casefold()


def chosen_columns(names: Sequence[str], options: ReadingOptions) -> tuple[str, str | None]:
    """The text column and the id column, as the table spells them."""
    listing = f"The columns are: {', '.join(repr(name[:40]) for name in names[:50])}."

    def named(wanted: str, option: str) -> str:
        found = [name for name in names if name == wanted] or [name for name in names if _key(name) == _key(wanted)]
        if len(found) != 1:
            raise ValueError(f"{option}: there is {'more than one' if found else 'no'} column {wanted!r}. {listing}")
        return found[0]

    id_column = named(options.id_column, "--id-column") if options.id_column else None
    if options.text_column:
        return named(options.text_column, "--text-column"), id_column
    likely = [name for name in names if _key(name) in {"text", *_TEXT_NAMES} and name != id_column]
    others = [name for name in names if _key(name) not in ("id", "") and name != id_column]
    likely = [name for name in likely if _key(name) == "text"] or likely or (others if len(others) < len(names) else [])
    if len(likely) != 1:
        raise ValueError(f"name the column that holds the text, with --text-column. {listing}")
    return likely[0], id_column


def mapping_rows(entries: Iterable[tuple[str, Any]], options: ReadingOptions) -> Iterator[Row]:
    """An entry is a dict, or a string that says what is wrong."""
    entries = iter(entries)
    first: list[tuple[str, Any]] = []
    names: dict[str, None] = {}
    for entry in entries:
        first.append(entry)
        names |= dict.fromkeys(entry[1] if isinstance(entry[1], dict) else ())
        if names and (len(first) >= _FIRST_ROWS or (options.text_column or "text") in names):
            break
    text, id_ = chosen_columns(list(names), options) if names else ("text", None)
    for place, entry in chain(first, entries):
        if isinstance(entry, str):
            yield place, entry
        elif missing := [name for name in (text, id_) if name and name not in entry]:
            yield place, f"it has no {missing[0]!r}"
        else:
            yield place, (entry[text], entry.get(id_))


def json_entries(lines: Iterable[str]) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(lines, 1):
        if number == 1 and line.lstrip().startswith("["):
            raise ValueError("this is a JSON array. Save it as JSON Lines: one object on each line.")
        if len(line) > MAX_DOCUMENT_SIZE:
            yield f"line {number}", TOO_LARGE
        elif line.strip():
            try:
                entry = _decode(line)
            except (ValueError, RecursionError) as error:
                entry = f"not one JSON object ({getattr(error, 'msg', error)})"
            else:
                entry = entry if isinstance(entry, dict) else "not a JSON object"
            yield f"line {number}", entry


def csv_rows(lines: Iterator[str], options: ReadingOptions) -> Iterator[Row]:
    csv.field_size_limit(MAX_DOCUMENT_SIZE)
    first = list(islice(lines, _FIRST_ROWS))
    if not any(line.strip() for line in first):
        first += islice((line for line in lines if line.strip()), 1)
        if not first or not first[-1].strip():
            return
    at, delimiter, header = _header(first, options)
    text, id_ = (name and header.index(name) for name in chosen_columns(header, options))
    for number, cells in _cells(chain(first[at + 1 :], lines), delimiter, at + 2):
        if isinstance(cells, str):
            yield f"line {number}", cells
        elif any(map(str.strip, cells[len(header) :])):
            yield f"line {number}", f"it has {len(cells)} cells, and the header {len(header)}. Is a quote missing?"
        elif any(map(str.strip, cells)):
            cells += [""] * (len(header) - len(cells))
            yield f"line {number}", (cells[int(text or 0)], None if id_ is None else cells[int(id_)])


def _header(first: list[str], options: ReadingOptions) -> tuple[int, str, list[str]]:
    """The first line that names the columns asked for: a title may stand above it."""
    splits = []
    for at, line in enumerate(first):
        ways = [(mark, next(csv.reader([line[:100_000]], delimiter=mark), [])) for mark in ",;\t|"]
        delimiter, cells = max(ways, key=lambda way: len(way[1]))
        splits.append((at, delimiter if len(cells) > 1 else _NO_DELIMITER, cells))
    wanted = {_key(options.text_column)} if options.text_column else {"text", "id", *_TEXT_NAMES}
    naming = [split for split in splits if not wanted.isdisjoint(map(_key, split[2]))]
    filled = [split for split in splits if sum(map(bool, split[2])) > 1] or [split for split in splits if split[2]]
    return (naming or filled)[0]


def _cells(lines: Iterator[str], delimiter: str, number: int) -> Iterator[tuple[int, list[str] | str]]:
    """A stray quotation mark costs its own line, and not those that it would swallow."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, strict=True):
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            if len(taken[0]) > MAX_DOCUMENT_SIZE:
                yield number, TOO_LARGE
            elif delimiter in ("\t", _NO_DELIMITER):  # such files are often written with no quoting at all
                yield number, taken[0].rstrip("\r\n").split(delimiter)
            else:
                yield number, "a cell's quotation marks do not pair up"
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def parquet_rows(file: BinaryIO, options: ReadingOptions) -> Iterator[Row]:
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(file, buffer_size=2**20, pre_buffer=False)
    text, id_ = chosen_columns(table.schema_arrow.names, options)
    batches = table.iter_batches(64, columns=list(dict.fromkeys(filter(None, (text, id_)))), use_threads=False)
    for number, row in enumerate(row for batch in batches for row in batch.to_pylist()):
        yield f"row {number}", (row[text], row.get(id_))


def hub_rows(name: str, options: ReadingOptions) -> Iterator[Row]:
    from datasets import load_dataset

    rows = load_dataset(name, options.config, split=options.split, streaming=True).decode(False)
    return mapping_rows(((f"row {number}", row) for number, row in enumerate(rows)), options)
