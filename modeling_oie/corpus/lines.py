"""A source's lines, in bounded memory."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from io import StringIO
from pathlib import Path
from typing import BinaryIO

from modeling_oie.corpus.documents import MAX_DOCUMENT_SIZE
from modeling_oie.corpus.sources import STANDARD_INPUT
from modeling_oie.files import HOLDS_NUL, decoded

ENCODING_HINT = ". If it is text, name its encoding, as in --encoding windows-1252."
_BLOCK = 2**16


def opened(source: str) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if source == STANDARD_INPUT else Path(source).open("rb")


def text_lines(file: BinaryIO, encoding: str = "utf-8") -> Iterator[str]:
    """With their line ends. One past the limit is cut short just beyond it, so that it cannot fill the memory."""
    parts: list[str] = []
    size = 0
    for number, block in enumerate(decoded(iter(lambda: file.read(_BLOCK), b""), encoding)):
        if not number and block[:1000].count("\0") > 1:
            raise ValueError(HOLDS_NUL + ENCODING_HINT)
        for part in StringIO(block, newline=""):
            if parts and parts[-1].endswith("\r") and part != "\n":
                yield "".join(parts)
                parts, size = [], 0
            parts.append(part if size <= MAX_DOCUMENT_SIZE else part[-1])
            size += len(part)
            if part.endswith("\n"):
                yield "".join(parts)
                parts, size = [], 0
    if parts:
        yield "".join(parts)
