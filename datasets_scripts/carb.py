from collections.abc import Iterator

from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.files import Upstream
from modeling_oie.datasets_scripts.schema import Row, Tuple, group_by_sentence, plain_tuple

UPSTREAM = Upstream("carb", "dair-iitd/CaRB", "024e0e91951eea1e6d7825a13ec303cae909e67b")
_CONTEXT_MARK = "C: "


class CaRB(OIEBuilder):
    NAME = "carb"
    TITLE = "CaRB"
    DESCRIPTION = (
        "Pre-tokenised sentences from Wikipedia and the Wall Street Journal, labelled by crowd workers for Bhardwaj, "
        "Aggarwal and Mausam. The 7 test sentences that have no gold tuple are left out, as the official scorer "
        "leaves them out."
    )
    HOMEPAGE = f"https://github.com/{UPSTREAM.repository}"
    LICENSE = "mit"
    CITATION = "Bhardwaj, Aggarwal and Mausam. CaRB: A Crowdsourced Benchmark for Open IE. EMNLP-IJCNLP 2019."
    SPLITS = ("dev", "test")

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Row]:
        lines = UPSTREAM.file(f"data/gold/{split}.tsv").read_text(encoding="utf-8").splitlines()
        return group_by_sentence(map(_gold_tuple, lines))

    @staticmethod
    def sentences(split: str) -> list[str]:
        """Every sentence of a split, with gold tuples or without."""
        return UPSTREAM.file(f"data/{split}.txt").read_text(encoding="utf-8").splitlines()


def _gold_tuple(line: str) -> tuple[str, Tuple]:
    sentence, relation, *fields = line.strip().split("\t")
    context = " ".join(field.replace(_CONTEXT_MARK, "").strip() for field in fields if _CONTEXT_MARK in field)
    return sentence, plain_tuple(relation, [field for field in fields if _CONTEXT_MARK not in field], context)
