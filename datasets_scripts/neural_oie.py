import re
from collections.abc import Iterator
from itertools import groupby, zip_longest
from pathlib import Path

from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.files import data_folder
from modeling_oie.datasets_scripts.schema import Row, Tuple, plain_tuple

_TRIPLE = re.compile(r"\s*<arg1>(.*?)</arg1>\s*<rel>(.*?)</rel>\s*<arg2>(.*?)</arg2>\s*")


class NeuralOIE(OIEBuilder):
    NAME = "neural-oie"
    TITLE = "NeuralOpenIE"
    DESCRIPTION = (
        "36 million lower-cased Wikipedia sentence and triple pairs, model-labelled with OpenIE4 by Cui, Wei and "
        "Zhou. Neighbouring lines with one sentence make one row. The authors state no licence."
    )
    HOMEPAGE = "https://arxiv.org/abs/1805.04270"
    LICENSE = "unknown"
    CITATION = "Cui, Wei and Zhou. Neural Open Information Extraction. ACL 2018."
    SPLITS = ("train",)

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Row]:
        sentences, triples = (
            Path(data_folder() or "$OIE_DATA_DIR", cls.NAME, f"neural_oie.{kind}") for kind in ("sent", "triple")
        )
        if not (sentences.exists() and triples.exists()):
            raise FileNotFoundError(
                f"Download the corpus from the link in its paper ({cls.HOMEPAGE}) to {sentences} and {triples}."
            )
        for sentence, pairs in groupby(_pairs(sentences, triples), key=lambda pair: pair[0]):
            yield Row(sentence=sentence, tuples=[found for _, found in pairs])


def _pairs(sentences: Path, triples: Path) -> Iterator[tuple[str, Tuple]]:
    with sentences.open(encoding="utf-8", newline="\n") as left, triples.open(encoding="utf-8", newline="\n") as right:
        for number, (sentence, triple) in enumerate(zip_longest(left, right), 1):
            if sentence is None or triple is None:
                raise ValueError(f"{sentences} and {triples} are not aligned: one has no line {number}")
            if not (match := _TRIPLE.fullmatch(triple)):
                raise ValueError(f"{triples}, line {number}: expected <arg1> … </arg1> <rel> … </rel> <arg2> … </arg2>")
            yield sentence.strip(), plain_tuple(match[2], [match[1], match[3]])
