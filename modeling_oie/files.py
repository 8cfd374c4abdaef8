"""Read users' files, and write without destroying any."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import webencodings

HOLDS_NUL = "it holds NUL bytes, so it is binary, or UTF-16 with no byte-order mark"
_NOT_TEXT = re.compile(r"[\0\udc80-\udcff]")


def decoded(blocks: Iterable[bytes], encoding: str = "utf-8") -> Iterator[str]:
    """A byte-order mark overrules `encoding`. Bytes that do not fit are kept, for `undecodable` to find."""
    try:
        return webencodings.iter_decode(blocks, encoding, "surrogateescape")[0]
    except LookupError:
        raise ValueError(f"The encoding {encoding!r} is unknown. Try windows-1252, utf-16 or macintosh.") from None


def undecodable(text: str) -> tuple[int, str] | None:
    """The line and the cause, if `decoded` was given something other than text in its encoding."""
    if not (match := _NOT_TEXT.search(text)):
        return None
    cause = HOLDS_NUL if "\0" in text else "not UTF-8 text"
    return text.count("\n", 0, match.start()) + 1, cause


def read_text(path: str | Path) -> str:
    """Read a file, or standard input for `-`. Line ends stay as they are, so offsets fit the file."""
    text = "".join(decoded([sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()]))
    if fault := undecodable(text):
        raise ValueError(f"{path}, line {fault[0]}: {fault[1]}. Save the file as UTF-8.")
    return text


def check_output(output: Path, overwrite: bool, inputs: Iterable[str]) -> None:
    if output.is_file() and any(Path(name).exists() and output.samefile(name) for name in inputs):
        raise ValueError(f"{output} is both input and output.")
    if output.is_file() and not overwrite:
        raise FileExistsError(f"{output} exists. Add --overwrite to replace it.")
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"{output} is a folder, or is in one that does not exist.")


def cache_folder() -> Path:
    return Path(os.environ.get("OIE_CACHE_DIR") or Path.home() / ".cache" / "modeling_oie")


def empty_folder(path: str | Path) -> Path:
    """Make a folder to write into, and never one that holds something already."""
    folder = Path(path)
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise FileExistsError(f"{folder} is not empty. Name a new folder, or remove this one.")
    return folder
