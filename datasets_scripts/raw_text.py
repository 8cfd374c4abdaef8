"""Unlabelled sentences for the labeller."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import islice

from datasets import load_dataset
from pydantic import BaseModel, ConfigDict, Field

from modeling_oie.datasets_scripts.composing import composed
from modeling_oie.datasets_scripts.files import Upstream, archived_texts, data_folder, fetch
from modeling_oie.datasets_scripts.oie2016 import OIE2016
from modeling_oie.datasets_scripts.reframing import reframed
from modeling_oie.sentences import sentence_spans

WIKIPEDIA = Upstream("text/enwiki", "jason-feng/wikiVisual", "1c0fac92f29f17c1603bfffbe864e0dfdff66897")
NEWS = Upstream(
    "text/onestopenglish", "nishkalavallabhi/OneStopEnglishCorpus", "37f8db3945cd2f3cc0caafe45674147b224349be"
)
WEB = Upstream("treebanks/ud-ewt", "UniversalDependencies/UD_English-EWT", "15d613d8447b3478787d4c278730a1e48a945efb")
TEXTBOOKS = {
    "anatomy": Upstream("text/openstax", "philschatz/anatomy-book", "eadaa6b2992f4e4010f45d58ad4db065e398093e"),
    "astronomy": Upstream("text/openstax", "philschatz/astronomy-book", "ff8ede5abbee727f092ae62b108d227a25573c4b"),
    "biology": Upstream("text/openstax", "philschatz/biology-book", "cf3dc8c0d87f9dc4d0556464a4ac33b58dd9d726"),
}

_MARKDOWN_EXTRAS = re.compile(r"\{:[^}]*\}|\*+| ?\(\[\\\[link\\\]\]\([^)]*\)\w?\)|</?su[bp]>")
_LEFTOVER_MARKUP = re.compile(r"[<>{}|\\\ufffd]|\]\(|\( *[,;)]|formula_\d")
_MAX_SENTENCE_LENGTH = 450


def _split(paragraph: str) -> Iterator[str]:
    for start, end in sentence_spans(paragraph):
        if not _LEFTOVER_MARKUP.search(paragraph, start, end):
            yield paragraph[start:end]


def _wikipedia() -> Iterator[str]:
    # The upstream files are plain; their copies in OIE_DATA_DIR are gzipped.
    opener: Callable = gzip.open if data_folder() else open
    for number in range(100):
        name = f"wiki_{number:02}"
        with opener(fetch(f"{WIKIPEDIA.folder}/{name}.gz", WIKIPEDIA.url(f"text/AA/{name}")), "rb") as lines:
            for line in lines:
                yield from _split(line.decode())


def _news() -> Iterator[str]:
    # The intermediate level is left out: it mostly repeats the other two.
    for level in ("Adv", "Ele"):
        for article in archived_texts(NEWS.archive(), f"*/{level}-Txt/*.txt"):
            for line in article.splitlines():
                yield from _split(line)


def _textbooks() -> Iterator[str]:
    for book, upstream in TEXTBOOKS.items():
        for section in archived_texts(upstream.archive(), f"*{book}*/m[0-9]*.md"):
            for line in section.splitlines():
                if line[:1].isupper() or line.startswith("#"):
                    yield from _split(_MARKDOWN_EXTRAS.sub("", line))


def _web() -> Iterator[str]:
    for document in archived_texts(WEB.archive(), "*/sources/*.conllu"):
        yield from re.findall(r"^# text = (.*)$", document, re.MULTILINE)


def _oie2016() -> Iterator[str]:
    return (row["sentence"] for row in OIE2016.read("train"))


CORPORA: dict[str, Callable[[], Iterator[str]]] = {
    "wikipedia": _wikipedia,
    "news": _news,
    "textbooks": _textbooks,
    "web": _web,
    "oie2016": _oie2016,
    "composed": composed,
}


class TextSource(BaseModel):
    """Part of a corpus: one of `CORPORA`, or a text data set on the Hub."""

    model_config = ConfigDict(extra="forbid")

    corpus: str
    config: str | None = None
    column: str = "text"
    share: float = Field(1.0, gt=0, le=1)
    containing: re.Pattern[str] | None = None
    reframe: bool = False
    limit: int | None = Field(None, gt=0)

    def sentences(self) -> Iterator[str]:
        return islice(reframed(self._chosen()) if self.reframe else self._chosen(), self.limit)

    def _chosen(self) -> Iterator[str]:
        """A hash picks the share, so a run that needs few sentences reads little of the corpus."""
        for sentence in CORPORA[self.corpus]() if self.corpus in CORPORA else self._from_hub():
            if (
                len(sentence) <= _MAX_SENTENCE_LENGTH
                and zlib.crc32(sentence.encode()) < self.share * 2**32
                and (self.containing is None or self.containing.search(sentence))
            ):
                yield " ".join(sentence.split())

    def _from_hub(self) -> Iterator[str]:
        for row in load_dataset(self.corpus, self.config, split="train", streaming=True):
            yield from _split(row[self.column])
