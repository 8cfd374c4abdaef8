"""`oie extract`."""

import json
import logging
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, tee
from pathlib import Path
from typing import Any, BinaryIO

from modeling_oie.cli.terminal import print_table
from modeling_oie.files import read_text
from modeling_oie.record import TABLE_COLUMNS, table_row

logger = logging.getLogger(__name__)
# Read as prose, these would give facts made of field names and markup.
_NOT_PLAIN_TEXT = {
    ".csv",
    ".tsv",
    ".json",
    ".jsonl",
    ".parquet",
    ".html",
    ".htm",
    ".xml",
    ".pdf",
    ".docx",
    ".rtf",
    ".gz",
}
_ROWS_PER_TABLE = 500


def run(arguments: Namespace) -> None:
    output = arguments.output
    _check_paths(arguments.files, output, arguments.overwrite)
    from modeling_oie.loading import load_pipeline

    extract = load_pipeline(
        arguments.model,
        device=arguments.device,
        form=arguments.form,
        threshold=arguments.threshold,
        batch_size=arguments.batch_size,
        split_sentences=not arguments.lines,
    )
    unread: list[str] = []
    documents, again = tee(_documents(arguments.files, arguments.lines, unread))
    results = zip(documents, extract(text for _, _, text in again), strict=True)
    records = (
        {**record, "source": source, "document": number} for (source, number, _), found in results for record in found
    )
    if output:
        _write_file(records, output)
    elif sys.stdout.isatty():
        _print_tables(records)
    else:
        _write_jsonl(records, sys.stdout.buffer)
    if unread:
        raise ValueError(f"{len(unread)} of {len(arguments.files)} files could not be read.")


def _check_paths(files: list[str], output: Path | None, overwrite: bool) -> None:
    for path in (Path(name) for name in files if name != "-"):
        if not path.exists():
            raise FileNotFoundError(f"{path} does not exist.")
        if path.is_dir():
            raise IsADirectoryError(f"{path} is a folder. Name the files in it.")
        if path.suffix.lower() in _NOT_PLAIN_TEXT:
            raise ValueError(f"{path}: only plain text is read, and this is a {path.suffix} file.")
        if output and output.exists() and output.samefile(path):
            raise ValueError(f"{output} is both input and output.")
    if output and output.is_file() and not overwrite:
        raise FileExistsError(f"{output} exists. Add --overwrite to replace it.")
    if output and (output.is_dir() or not output.parent.is_dir()):
        raise ValueError(f"{output} is a folder, or is in one that does not exist.")


def _documents(files: list[str], by_line: bool, unread: list[str]) -> Iterator[tuple[str, int, str]]:
    for name in files:
        try:
            text = read_text(name)
        except (OSError, ValueError) as error:
            logger.error("oie: %s", error)
            unread.append(name)
        else:
            yield from ((name, *numbered) for numbered in enumerate(text.splitlines() if by_line else [text]))


def _write_file(records: Iterable[dict[str, Any]], output: Path) -> None:
    """A file appears only when it is complete. A device, such as /dev/stdout, is written directly."""
    is_device = output.exists() and not output.is_file()
    partial = output if is_device else output.with_name(f".{output.name}.partial")
    with partial.open("wb") as file:
        _write_jsonl(records, file)
    if not is_device:
        partial.replace(output.resolve())


def _write_jsonl(records: Iterable[dict[str, Any]], file: BinaryIO) -> None:
    for record in records:
        file.write(json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")


def _print_tables(records: Iterable[Any]) -> None:
    source = None
    for source, group in groupby(records, key=lambda record: record["source"]):
        rows = map(table_row, group)
        while page := list(islice(rows, _ROWS_PER_TABLE)):
            print_table(source, TABLE_COLUMNS, page)
    if source is None:
        print("No facts found.")
