"""From a source to its documents. What cannot be read becomes a `Problem`, and reading goes on."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from modeling_oie.corpus import tables
from modeling_oie.corpus.documents import FORMATS, MAX_DOCUMENT_SIZE, TOO_LARGE, Document, Problem, ReadingOptions
from modeling_oie.corpus.lines import ENCODING_HINT, opened, text_lines
from modeling_oie.corpus.sources import HUB_PREFIX, STANDARD_INPUT
from modeling_oie.files import decoded, undecodable

# Read as prose, these would give facts made of markup.
_UNREAD = {".xml", ".pdf", ".doc", ".docx", ".rtf", ".odt", ".xls", ".xlsx", ".zip", ".tar", ".bz2", ".xz", ".epub"}


def read_documents(source: str | Path, options: ReadingOptions | None = None) -> Iterator[Document | Problem]:
    """`source` is a file, `-` for standard input, or `hf://datasets/OWNER/NAME`."""
    source, options = str(source), options or ReadingOptions()
    try:
        if source.startswith(HUB_PREFIX):
            yield from _from_rows(source, tables.hub_rows(source.removeprefix(HUB_PREFIX), options), options)
            return
        with opened(source) as file:
            position = 0
            for item in _from_file(source, file, options):
                if isinstance(item, Document):
                    size = max(file.tell() - position, 0) if file.seekable() else len(item.text)
                    item, position = item._replace(size=size), position + size
                yield item
    except (OSError, ValueError, EOFError, zlib.error) as error:
        yield Problem(source, "", getattr(error, "strerror", None) or str(error))


def _from_file(source: str, file: Any, options: ReadingOptions) -> Iterator[Document | Problem]:
    name = source.lower()
    suffix = Path(name.removesuffix(".gz")).suffix
    if not options.format and suffix in _UNREAD:
        raise ValueError(f"{suffix} files are not read. Save its text as .txt, .md or .html.")
    kind = options.format or next((kind for kind, suffixes in FORMATS.items() if suffix in suffixes), "text")
    file = gzip.GzipFile(fileobj=file) if name.endswith(".gz") else file
    if kind == "parquet":
        yield from _from_rows(source, tables.parquet_rows(file, options), options)
    elif kind == "csv":
        yield from _from_rows(source, tables.csv_rows(text_lines(file, options.encoding), options), options)
    elif kind == "jsonl":
        entries = tables.json_entries(text_lines(file, options.encoding))
        yield from _from_rows(source, tables.mapping_rows(entries, options), options)
    elif options.text_column and source == STANDARD_INPUT:
        raise ValueError("say which kind of table this is, with --format")
    elif kind == "text" and options.lines:
        for number, line in enumerate(text_lines(file, options.encoding)):
            yield _checked(Document(source, number, line.rstrip("\r\n")), f"line {number + 1}")
    else:
        yield from _whole(source, file, kind, options)


def _whole(source: str, file: BinaryIO, kind: str, options: ReadingOptions) -> Iterator[Document | Problem]:
    if len(content := file.read(MAX_DOCUMENT_SIZE + 1)) > MAX_DOCUMENT_SIZE:
        raise ValueError(f"{TOO_LARGE}. Split the file, or use --lines or JSON Lines.")
    text = "".join(decoded([content], options.encoding))
    if fault := undecodable(text):
        yield Problem(source, f"line {fault[0]}", fault[1] + ENCODING_HINT)
        return
    if kind != "text":
        from modeling_oie.corpus.prose import html_prose, markdown_prose

        text = html_prose(text) if kind == "html" else markdown_prose(text)
    parts = text.splitlines() if options.lines else [text]
    yield from (Document(source, number, part) for number, part in enumerate(parts))


def _from_rows(source: str, rows: Iterable[tables.Row], options: ReadingOptions) -> Iterator[Document | Problem]:
    for number, (place, row) in enumerate(rows):
        if isinstance(row, str):
            yield Problem(source, place, row)
            continue
        text, id_ = row
        if text is not None and not isinstance(text, str):
            yield Problem(source, place, f"its text is {type(text).__name__}, not a string")
        elif text and options.id_column and id_ in (None, ""):
            yield Problem(source, place, f"its {options.id_column!r} is empty")
        elif text:
            id_ = number if id_ is None else id_ if type(id_) is int else str(id_)
            yield _checked(Document(source, id_, text), place)


def _checked(document: Document, place: str) -> Document | Problem:
    if len(document.text) >= MAX_DOCUMENT_SIZE:
        return Problem(document.source, place, TOO_LARGE)
    fault = undecodable(f"{document.id}{document.text}")
    return Problem(document.source, place, fault[1] + ENCODING_HINT) if fault else document
