"""What the readers give."""

from dataclasses import dataclass
from typing import NamedTuple

FORMATS = {
    "text": (".txt",),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "jsonl": (".jsonl", ".ndjson", ".json"),
    "csv": (".csv", ".tsv", ".tab"),
    "parquet": (".parquet", ".pq"),
}
MAX_DOCUMENT_SIZE = 32_000_000  # bytes of a file that is one document; characters of a line or a row
TOO_LARGE = f"larger than the limit for one document, {MAX_DOCUMENT_SIZE // 10**6} MB"


class Document(NamedTuple):
    source: str
    id: int | str
    text: str
    size: int = 0  # its share of the source's bytes, for the progress bar


class Problem(NamedTuple):
    """Input that could not be read."""

    source: str
    place: str  # such as "line 3"; empty for the whole source
    cause: str

    def __str__(self) -> str:
        return f"{', '.join(filter(None, (self.source, self.place)))}: {self.cause}"


@dataclass(frozen=True)
class ReadingOptions:
    """docs/corpora.md describes them."""

    format: str | None = None
    encoding: str = "utf-8"
    text_column: str | None = None
    id_column: str | None = None
    lines: bool = False
    config: str | None = None
    split: str = "train"
