import io
import zipfile
from collections.abc import Iterator

from modeling_oie.datasets_scripts.bio import tagged_tuples
from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.files import Upstream
from modeling_oie.datasets_scripts.schema import Row, group_by_sentence, plain_tuple

UPSTREAM = Upstream("lsoie", "Jacobsolawetz/large-scale-oie", "9c135f423072b947ec6a030f7b01e4b2f3d69b7d")
_TEST_GOLD = {"wiki": "eval.oie", "science": "science_eval.oie"}


class LSOIE(OIEBuilder):
    NAME = "lsoie"
    TITLE = "LSOIE"
    DESCRIPTION = (
        "Tuples that Solawetz and Larson converted from the crowd-sourced QA-SRL Bank 2.0, on Wikipedia and Wikinews "
        "(`wiki`) and on textbooks (`science`). The test splits are the authors' scoring gold, as strings; train and "
        "dev come from their tagged form, with offsets and anchors."
    )
    HOMEPAGE = f"https://github.com/{UPSTREAM.repository}"
    LICENSE = "mit"
    CITATION = (
        "Solawetz and Larson. LSOIE: A Large-Scale Dataset for Supervised Open Information Extraction. EACL 2021."
    )
    SPLITS = ("train", "dev", "test")
    CONFIGS = ("wiki", "science")

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Row]:
        if split == "test":
            table = UPSTREAM.file(f"oie-evaluation/oie_corpus/{_TEST_GOLD[config]}").read_text(encoding="utf-8")
            rows = (line.split("\t") for line in table.splitlines())
            return group_by_sentence((sentence, plain_tuple(relation, args)) for sentence, relation, *args in rows)
        with zipfile.ZipFile(UPSTREAM.file("dataset_creation/lsoie_data/lsoie_data.zip")) as archive:
            (name,) = (name for name in archive.namelist() if name.split("/")[-1] == f"lsoie_{config}_{split}.conll")
            return group_by_sentence(tagged_tuples(io.TextIOWrapper(archive.open(name), encoding="utf-8")))
