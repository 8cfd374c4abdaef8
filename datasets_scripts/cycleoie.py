"""The two machine-labelled sets that the CycleOIE authors published."""

import csv
import re
from collections.abc import Iterator

from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.files import Upstream
from modeling_oie.datasets_scripts.schema import Row, plain_tuple

UPSTREAM = Upstream("cycleoie", "Jinsns/CycleOIE", "7fb0f194ffb2e265c8464f3234a069d392ee5468")
_FILES = {
    "imojie": [f"data/imojie/train/{size}_4cr_qpbo_extractions_t5" for size in (825, 2147, 4586)],
    "lsoie-gpt": ["data/lsoie/examples/lsoie-g-1.0.tsv"],
}
_TUPLE = re.compile(r"subject <is>(.*?)<and> relation <is>(.*?)(?:<and> object <is>(.*))?")


class CycleOIE(OIEBuilder):
    NAME = "cycleoie"
    TITLE = "CycleOIE's training sets"
    DESCRIPTION = (
        "Model-labelled triples, as the CycleOIE authors published them. `imojie` is a sample of the data that "
        "Kolluru and others pooled from earlier OIE systems for IMoJIE. `lsoie-gpt` is LSOIE training sentences "
        "labelled by GPT, with implicit relations. A few sentences also occur in CaRB dev and LSOIE test."
    )
    HOMEPAGE = f"https://github.com/{UPSTREAM.repository}"
    LICENSE = "mit"
    CITATION = "CycleOIE: A Low-Resource Training Framework for Open Information Extraction. COLING 2025."
    SPLITS = ("train",)
    CONFIGS = tuple(_FILES)

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Row]:
        rows: dict[str, Row] = {}
        for name in _FILES[config]:
            table = csv.reader(UPSTREAM.file(name).read_text(encoding="utf-8").splitlines(), delimiter="\t")
            for number, (sentence, target) in enumerate(table, 1):
                if (sentence, target) == ("source", "target"):
                    continue
                row = rows.setdefault(sentence, Row(sentence=sentence, tuples=[]))
                for text in filter(str.strip, target.split("<then>")):
                    if not (match := _TUPLE.fullmatch(text.strip())):
                        raise ValueError(f"{name}, line {number}: {text!r} is no tuple")
                    if (found := plain_tuple(match[2], [match[1], match[3] or ""])) not in row["tuples"]:
                        row["tuples"].append(found)
        return iter(rows.values())
