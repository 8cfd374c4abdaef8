"""`oie extract`."""

import hashlib
import json
import logging
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import fields
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from modeling_oie import __version__
from modeling_oie.cli.terminal import print_table, printable
from modeling_oie.corpus import Document, ReadingOptions, read_documents
from modeling_oie.corpus.engines import Engine, LocalEngine
from modeling_oie.corpus.output import ChangedRun, work_folder, write_output
from modeling_oie.corpus.sources import STANDARD_INPUT, find_sources, total_size
from modeling_oie.extraction import Options
from modeling_oie.files import check_output, decoded
from modeling_oie.loading import model_contents, model_folder
from modeling_oie.record import TABLE_COLUMNS, table_row

logger = logging.getLogger(__name__)
_ROWS_PER_TABLE = 500


def run(arguments: Namespace) -> None:
    if arguments.output:
        check_output(arguments.output, arguments.overwrite, arguments.files)
    sources = find_sources(arguments.files, arguments.output)
    decoded([], arguments.encoding)  # an unknown one is named once, and not for each file
    try:
        problems = _Run(arguments, sources).finish()
    except ChangedRun as change:
        if not arguments.overwrite:
            message = f"A stopped run for {arguments.output} had {change}. Add --overwrite to start afresh."
            raise ValueError(message) from None
        shutil.rmtree(work_folder(arguments.output))
        if not all(Path(source).is_file() for source in sources) or STANDARD_INPUT in sources:
            raise ValueError(f"A stopped run had {change}, and is now discarded. Run the command again.") from None
        problems = _Run(arguments, sources).finish()
    if problems:
        raise ValueError(f"{problems:,} {'files or rows' if problems > 1 else 'file or row'} could not be read.")


class _Run:
    def __init__(self, arguments: Namespace, sources: list[str]) -> None:
        self.arguments, self.sources, self.problems = arguments, sources, 0
        self.options = {name: getattr(arguments, name) for name in ("form", "threshold", "batch_size")}
        self.options["split_sentences"] = not arguments.lines
        Options(**{**self.options, "threshold": arguments.threshold or 0})
        self.model = model_folder(arguments.model)
        self.shows_table = not arguments.output and sys.stdout.isatty()
        self.bar = tqdm(
            total=total_size(sources),
            unit="B",
            unit_scale=True,
            delay=1,
            miniters=0,
            mininterval=0.2 if sys.stderr.isatty() else 10,
            disable=self.shows_table,
        )

    def finish(self) -> int:
        """Returns the number of problems."""
        output = self.arguments.output
        with self.bar:
            if output and (output.is_file() or not output.exists()):
                write_output(output, self._documents(), self._extract, self._settings(), self._advance)
                return self.problems
            lines = (item for item in self._extract(self._documents()) if isinstance(item, bytes))
            if self.shows_table:
                _print_tables(map(json.loads, lines))
            else:  # a pipe, or a device such as /dev/stdout
                with output.open("wb") if output else nullcontext(sys.stdout.buffer) as file:
                    file.writelines(lines)
        return self.problems

    def _documents(self) -> Iterator[Document]:
        options = ReadingOptions(
            **{field.name: getattr(self.arguments, field.name) for field in fields(ReadingOptions)}
        )
        is_empty = True
        for item in (item for source in self.sources for item in read_documents(source, options)):
            if isinstance(item, Document):
                is_empty = False
                yield item
            else:
                self.problems += 1
                if sys.stderr.isatty():
                    self.bar.clear()
                logger.error("oie: %s", printable(str(item)))
        if is_empty and self.problems:  # an empty output would replace a good one, or stand in the next run's way
            raise ValueError("Nothing could be read.")

    def _extract(self, documents: Iterable[Document]) -> Iterator[bytes | Document]:
        settings = {"model": str(self.model), "device": self.arguments.device, **self.options}
        engine: Engine = LocalEngine(**settings)
        if self.arguments.engine == "ray":
            from modeling_oie.corpus.ray_engine import RayEngine

            # Other nodes find the package's model, or one on the Hub, by its name.
            is_folder = self.arguments.model != "default" and Path(self.arguments.model).is_dir()
            model = str(self.model) if is_folder else self.arguments.model
            engine = RayEngine(self.arguments.workers, **settings | {"model": model})
        facts = 0
        for item in engine(documents):
            if isinstance(item, Document):
                self._advance(item)
            elif not (facts := facts + 1) % 100:
                self.bar.set_postfix_str(f"{facts:,} facts", refresh=False)
                self.bar.update(0)
            yield item

    def _advance(self, document: Document) -> None:
        self.bar.update(document.size or len(document.text) * (self.bar.total is None))

    def _settings(self) -> str:
        """All that the facts depend on, beyond the documents."""
        digest = hashlib.sha256(repr([__version__, self.options, self.arguments.device]).encode())
        for content in model_contents(self.model):
            digest.update(content)
        return digest.hexdigest()


def _print_tables(records: Iterable[Any]) -> None:
    source = None
    for source, group in groupby(records, key=lambda record: record["source"]):
        rows = map(table_row, group)
        while page := list(islice(rows, _ROWS_PER_TABLE)):
            print_table(source, TABLE_COLUMNS, page)
    if source is None:
        print("No facts found.")
