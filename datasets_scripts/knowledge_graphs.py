"""Knowledge graphs whose entities and relations have descriptions. Triples are streamed."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TypedDict

from datasets import Features, Value

from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.files import Upstream, data_folder

WIKI27K = Upstream("wiki27k", "THU-KEG/PKGC", "717d09bc1dd00ca0f38419bc82887fa67bc85ea6", "dataset/Wiki27K/")
_SPLIT_FILES = {"train": "train", "dev": "valid", "test": "test"}
_ESCAPE = re.compile(r"\\u[0-9A-Fa-f]{4}|\\U[0-9A-Fa-f]{8}")


class Triple(TypedDict):
    head: str
    relation: str
    tail: str
    head_text: str  # "" where there is no description
    relation_text: str
    tail_text: str


def tsv_rows(path: Path, columns: int, last_is_open: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Each line that is not blank, with its number. An open last column takes the rest of the line."""
    with path.open(encoding="utf-8-sig") as lines:
        try:
            for number, line in enumerate(lines, 1):
                cells = [cell.strip() for cell in line.split("\t", columns - 1 if last_is_open else -1)]
                if any(cells):
                    if len(cells) < columns or any(cells[columns:]) or not all(cells[: columns - last_is_open]):
                        raise ValueError(f"{path}, line {number}: expected {columns} columns, with tabs between them")
                    yield number, cells[:columns]
        except UnicodeDecodeError:
            raise ValueError(f"{path}: not UTF-8 text. Save the file as UTF-8.") from None


def described_triples(path: Path, descriptions: Iterable[tuple[str, str]]) -> Iterator[tuple[int, Triple]]:
    """Each triple with its line's number. Descriptions wait in a temporary file; those of one id are joined."""
    with closing(sqlite3.connect("")) as store:
        store.execute("CREATE TABLE texts (id TEXT PRIMARY KEY, text TEXT)")
        store.executemany(
            "INSERT INTO texts VALUES (?, ?) ON CONFLICT DO UPDATE SET text = text || ', ' || excluded.text",
            (pair for pair in descriptions if pair[1]),
        )
        for number, ids in tsv_rows(path, 3):
            texts = [(store.execute("SELECT text FROM texts WHERE id = ?", [one]).fetchone() or [""])[0] for one in ids]
            yield number, Triple(zip(Triple.__annotations__, ids + texts, strict=True))  # type: ignore[misc]


def read_descriptions(path: Path) -> Iterator[tuple[str, str]]:
    return ((name, text) for _, (name, text) in tsv_rows(path, 2, last_is_open=True))


class GraphBuilder(OIEBuilder):
    KIND = "graph"
    FEATURES = Features(dict.fromkeys(Triple.__annotations__, Value("string")))
    FIELDS = (
        "Each row has the ids of a `head`, a `relation` and a `tail`, and their descriptions in `head_text`, "
        '`relation_text` and `tail_text`. A missing description is "".'
    )
    SPLITS = tuple(_SPLIT_FILES)
    LICENSE = "cc0-1.0"


def wiki27k_texts(name: str) -> Iterator[tuple[str, str]]:
    for entity, text in read_descriptions(WIKI27K.file(name)):
        yield entity, _ESCAPE.sub(lambda escape: chr(int(escape[0][2:], 16)), text)


def wiki27k_split(split: str) -> Path:
    return WIKI27K.file(f"{_SPLIT_FILES[split]}.txt")


class Wiki27K(GraphBuilder):
    NAME = "wiki27k"
    TITLE = "Wiki27K"
    DESCRIPTION = (
        "Triples that Wikidata's editors entered, about 27,112 entities, as Lv et al. selected them. Many entities "
        "share a description, so each text is the label and then the description."
    )
    HOMEPAGE = "https://github.com/THU-KEG/PKGC"
    CITATION = "Lv et al. Do Pre-trained Models Benefit Knowledge Graph Completion? Findings of ACL 2022."

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Triple]:
        relations = json.loads(WIKI27K.file("relation2label.json").read_bytes()).items()
        texts = chain(relations, wiki27k_texts("entity2label.txt"), wiki27k_texts("entity2definition.txt"))
        return (triple for _, triple in described_triples(wiki27k_split(split), texts))


class Wikidata5M(GraphBuilder):
    NAME = "wikidata5m"
    TITLE = "Wikidata5M"
    DESCRIPTION = (
        "Wang et al.'s transductive split of triples that Wikidata's editors entered. An entity's text opens its "
        "Wikipedia page, and a relation's is its first alias. The authors state no licence."
    )
    HOMEPAGE = "https://huggingface.co/datasets/intfloat/wikidata5m"
    LICENSE = "unknown"
    CITATION = (
        "Wang et al. KEPLER: A Unified Model for Knowledge Embedding and Pre-trained Language Representation. 2021."
    )

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Triple]:
        names = f"transductive_{_SPLIT_FILES[split]}", "relation", "text"
        paths = [Path(data_folder() or "$OIE_DATA_DIR", cls.NAME, f"wikidata5m_{name}.txt") for name in names]
        if missing := [str(path) for path in paths if not path.exists()]:
            raise FileNotFoundError(f"Download and unpack the files at {cls.HOMEPAGE}, to {', '.join(missing)}.")
        relations = ((name, aliases.split("\t")[0]) for name, aliases in read_descriptions(paths[1]))
        return (triple for _, triple in described_triples(paths[0], chain(relations, read_descriptions(paths[2]))))
