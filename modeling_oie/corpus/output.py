"""An output file that appears only when whole, from a run that can be killed and started again."""

import hashlib
import json
import logging
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from modeling_oie.corpus.documents import Document
from modeling_oie.corpus.engines import Engine

logger = logging.getLogger(__name__)
_SECONDS_PER_CHECKPOINT = 1.0


class ChangedRun(ValueError):
    pass


def write_output(
    output: Path, documents: Iterator[Document], engine: Engine, settings: str, on_skip: Callable[[Document], None]
) -> None:
    """`settings` stands for the model and the options. Documents that a stopped run has done go to `on_skip`."""
    work = work_folder(output)
    work.mkdir(exist_ok=True)
    try:
        with FileLock(work / "lock", timeout=0), (work / "rows.jsonl").open("ab") as rows:
            journal = _Journal(work / "progress.json", rows, settings)
            journal.catch_up(documents, on_skip)
            journal.write(engine(documents))
            finished = work / "rows.jsonl"
            if output.suffix == ".parquet":
                from modeling_oie.corpus.parquet import write_parquet

                write_parquet(finished, finished := work / "rows.parquet", journal.has_text_ids)
    except Timeout:
        raise FileExistsError(f"Another run is writing {output}.") from None
    except ValueError:
        if not (work / "progress.json").exists():
            shutil.rmtree(work)
        raise
    finished.replace(output.resolve())
    shutil.rmtree(work)


def work_folder(output: Path) -> Path:
    return output.resolve().with_name(f".{output.name}.unfinished")


class _Journal:
    """Notes how many documents and bytes are safely written, with a hash of those documents."""

    def __init__(self, path: Path, rows: BinaryIO, settings: str) -> None:
        self.path, self.rows, self.settings = path, rows, settings
        self.count, self.digest, self.has_text_ids = 0, hashlib.sha256(), False

    def _note(self, document: Document) -> None:
        self.count += 1
        self.has_text_ids |= isinstance(document.id, str)
        content = f"{document.source!r} {document.id!r} {len(document.text)} {document.text}"
        self.digest.update(content.encode(errors="backslashreplace"))

    def catch_up(self, documents: Iterator[Document], on_skip: Callable[[Document], None]) -> None:
        saved: dict[str, Any] = json.loads(self.path.read_bytes()) if self.path.exists() else {"bytes": 0}
        if saved["bytes"] > self.rows.tell():  # killed just as the finished file was moved into place
            saved = {"bytes": 0}
            self.path.unlink()
        if "documents" in saved:
            if saved["settings"] != self.settings:
                raise ChangedRun("another model or other options")
            for document in islice(documents, saved["documents"]):
                self._note(document)
                on_skip(document)
            if saved["digest"] != self.digest.hexdigest():
                raise ChangedRun("other input")
            logger.info("Resuming after %d documents.", self.count)
        self.rows.truncate(saved["bytes"])
        self.rows.seek(0, os.SEEK_END)

    def write(self, items: Iterable[bytes | Document]) -> None:
        due = time.monotonic() + _SECONDS_PER_CHECKPOINT
        for item in items:
            if isinstance(item, bytes):
                self.rows.write(item)
                continue
            self._note(item)
            if time.monotonic() >= due:
                self._save()
                due = time.monotonic() + _SECONDS_PER_CHECKPOINT
        self._save()

    def _save(self) -> None:
        state = {"settings": self.settings, "documents": self.count, "digest": self.digest.hexdigest()}
        with self.path.with_suffix(".new").open("wb") as note:
            note.write(json.dumps(state | {"bytes": self.rows.tell()}).encode())
            for file in (self.rows, note):
                file.flush()
                os.fsync(file.fileno())
        self.path.with_suffix(".new").replace(self.path)
