import json
from collections.abc import Iterator

from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.files import Upstream
from modeling_oie.datasets_scripts.schema import Row, plain_tuple

UPSTREAM = Upstream("re-oie2016", "zhanjunlang/Span_OIE", "71f82c5893b15f16af18662344db9d4d6a883b34")
_ARGUMENTS = ("arg0", "arg1", "arg2", "arg3", "loc", "temp")


class ReOIE2016(OIEBuilder):
    NAME = "re-oie2016"
    TITLE = "Re-OIE2016"
    DESCRIPTION = (
        "595 OIE2016 test sentences, labelled again by Zhan and Zhao. Place and time come last in `arguments`. "
        "The authors state no licence."
    )
    HOMEPAGE = f"https://github.com/{UPSTREAM.repository}"
    LICENSE = "unknown"
    CITATION = "Zhan and Zhao. Span Model for Open Information Extraction on Accurate Corpus. AAAI 2020."
    SPLITS = ("test",)

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Row]:
        for sentence, entries in json.loads(UPSTREAM.file("Re-OIE2016.json").read_bytes()).items():
            tuples = [plain_tuple(e["pred"], [e[name] for name in _ARGUMENTS], e["context"]) for e in entries]
            yield Row(sentence=sentence, tuples=tuples)
