"""From the names on a command line to the sources to read."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

HUB_PREFIX = "hf://datasets/"
STANDARD_INPUT = "-"


def find_sources(names: Sequence[str], output: Path | None = None) -> list[str]:
    """In a steady order. A file that is named twice is read once, and a folder never gives the run's own output."""
    sources: dict[str, str] = {}
    for name in names:
        if name == STANDARD_INPUT or name.startswith(HUB_PREFIX):
            sources[name] = name
            continue
        matches = [name] if Path(name).exists() else sorted(glob.glob(name, recursive=True))  # noqa: PTH207
        if not matches:
            raise FileNotFoundError(f"{name} does not exist.")
        for file in (file for match in matches for file in _files(match)):
            sources.setdefault(os.path.realpath(file), file)
    if output:
        sources.pop(os.path.realpath(output), None)
    if not sources:
        raise FileNotFoundError(f"There are no files in {', '.join(names)}.")
    return list(sources.values())


def _files(name: str, above: tuple[Path, ...] = ()) -> Iterator[str]:
    """Hidden files, such as those of .git, are no part of a corpus."""
    path = Path(name)
    if not path.is_dir():
        yield name
    elif path.resolve() not in above:  # a link can lead back up
        for child in sorted(path.iterdir()):
            if not child.name.startswith("."):
                yield from _files(str(child), (*above, path.resolve()))


def total_size(sources: Sequence[str]) -> int | None:
    paths = list(map(Path, sources))
    return sum(path.stat().st_size for path in paths) if all(path.is_file() for path in paths) else None
