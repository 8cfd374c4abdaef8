"""Read users' files, and write without destroying any."""

import sys
from pathlib import Path


def read_text(path: str | Path) -> str:
    """Read a UTF-8 file, or standard input for `-`. Line ends stay as they are, so offsets fit the file."""
    data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path}, line {line}: not UTF-8 text. Save the file as UTF-8.") from None
    if "\0" in text:
        raise ValueError(f"{path} holds NUL bytes, so it is binary or UTF-16. Save it as UTF-8 text.")
    return text


def empty_folder(path: str | Path) -> Path:
    """Make a folder to write into, and never one that holds something already."""
    folder = Path(path)
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise FileExistsError(f"{folder} is not empty. Name a new folder, or remove this one.")
    return folder
