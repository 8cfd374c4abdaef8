"""Sentences with a blank, which probe a masked language model for facts."""

import json
import zipfile
from collections.abc import Iterator
from typing import TypedDict

from datasets import Features, Value

from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.files import data_folder, fetch
from modeling_oie.datasets_scripts.knowledge_graphs import WIKI27K, Wiki27K, tsv_rows, wiki27k_split, wiki27k_texts

BLANK = "[MASK]"
_LAMA_ARCHIVE = "https://dl.fbaipublicfiles.com/LAMA/data.zip"


class Cloze(TypedDict):
    sentence: str
    answer: str


class ClozeBuilder(OIEBuilder):
    KIND = "cloze"
    FEATURES = Features(sentence=Value("string"), answer=Value("string"))
    FIELDS = f"Each row has a `sentence` with one `{BLANK}`, and the `answer` that belongs there."


class LAMA(ClozeBuilder):
    NAME = "lama"
    TITLE = "LAMA Google-RE"
    DESCRIPTION = "Birth places and birth years that Google's raters judged, in Petroni et al.'s cloze sentences."
    HOMEPAGE = "https://github.com/facebookresearch/LAMA"
    LICENSE = "cc-by-nc-4.0"
    CITATION = "Petroni et al. Language Models as Knowledge Bases? EMNLP 2019."
    SPLITS = ("test",)
    CONFIGS = ("birth-place", "birth-date")

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Cloze]:
        name = f"Google_RE/{config.removeprefix('birth-')}_of_birth_test.jsonl"
        path = fetch(f"lama/{name}", _LAMA_ARCHIVE)
        file = path if data_folder() else zipfile.Path(path, f"data/{name}")
        for row in map(json.loads, file.read_bytes().splitlines()):
            sentence = next(sentence for sentence in row["masked_sentences"] if BLANK in sentence)
            yield Cloze(sentence=sentence, answer=row["obj_label"])


class Wiki27KCloze(ClozeBuilder):
    NAME = "wiki27k-cloze"
    TITLE = "Wiki27K cloze"
    DESCRIPTION = "Wiki27K's triples, from Wikidata's editors, in Lv et al.'s templates with the tail left blank."
    HOMEPAGE, LICENSE, CITATION, SPLITS = Wiki27K.HOMEPAGE, Wiki27K.LICENSE, Wiki27K.CITATION, Wiki27K.SPLITS

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Cloze]:
        templates = json.loads(WIKI27K.file("relation2template.json").read_bytes())
        labels = dict(wiki27k_texts("entity2label.txt"))
        for _, (head, relation, tail) in tsv_rows(wiki27k_split(split), 3):
            yield Cloze(
                sentence=templates[relation].replace("[Y]", BLANK).replace("[X]", labels[head]), answer=labels[tail]
            )
