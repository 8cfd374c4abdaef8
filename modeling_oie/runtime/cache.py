"""Exported graphs are kept on disk, by the hash of what they were made from."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from modeling_oie.files import cache_folder

_KEPT_GRAPHS = 8
_SOURCES = [
    Path(__file__).parents[1] / name for name in ("runtime/export.py", "modeling_anchor.py", "anchor_decoding.py")
]


def cached_graph(contents: Iterable[Any], export: Callable[[], bytes]) -> Path | bytes:
    """The file of the graph for these bytes; or the graph itself, where the cache cannot be written."""
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in _SOURCES))
    for content in contents:
        digest.update(content)
    path = cache_folder() / "graphs" / f"{digest.hexdigest()[:32]}.onnx"
    if os.access(path, os.R_OK):
        with suppress(OSError):
            path.touch()  # the least recently used are dropped
        return path
    graph = export()
    with suppress(OSError):
        _store(graph, path)
    return graph


def _store(graph: bytes, path: Path) -> None:
    """The file appears whole, so processes that start together never read half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as staging:
        with Path(staging, path.name).open("wb") as file:
            file.write(graph)
            os.fsync(file.fileno())
        Path(staging, path.name).replace(path)
    for old in sorted(path.parent.glob("*.onnx"), key=lambda file: -file.stat().st_mtime)[_KEPT_GRAPHS:]:
        old.unlink()
