from collections.abc import Iterator

from modeling_oie.datasets_scripts.bio import tagged_tuples
from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.files import Upstream, archived_texts
from modeling_oie.datasets_scripts.schema import Row, group_by_sentence, plain_tuple

UPSTREAM = Upstream("oie2016", "gabrielStanovsky/oie-benchmark", "6d9885e50c7c02cbb41ee98ccce9757fda94c89c")
TAGGED = Upstream("supervised-oie", "gabrielStanovsky/supervised-oie", "0e9beb33c472c3540b42547cc772f000fac3ae91")


class OIE2016(OIEBuilder):
    NAME = "oie2016"
    TITLE = "OIE2016"
    DESCRIPTION = (
        "Tuples that Stanovsky and Dagan converted from the QA-SRL annotations of He, Lewis and Zettlemoyer, on "
        "pre-tokenised sentences from Wikipedia and the Wall Street Journal. `tuples` is the benchmark's gold, as "
        "strings. `bio` is the tagged form of Stanovsky, Michael, Zettlemoyer and Dagan, with offsets and anchors."
    )
    HOMEPAGE = f"https://github.com/{UPSTREAM.repository}"
    LICENSE = "mit"
    CITATION = "Stanovsky and Dagan. Creating a Large Benchmark for Open Information Extraction. EMNLP 2016."
    SPLITS = ("train", "dev", "test")
    CONFIGS = ("tuples", "bio")

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Row]:
        if config == "bio":
            files = [TAGGED.file(f"data/{part}.{split}.oie.conll") for part in ("newswire/propbank", "wiki/wiki1")]
            return group_by_sentence(
                pair for file in files for pair in tagged_tuples(file.read_text(encoding="utf-8").splitlines())
            )
        (table,) = archived_texts(UPSTREAM.file("snapshot_oie_corpus.tar.gz"), f"*oie_corpus/{split}.oie")
        rows = (line.split("\t") for line in table.splitlines())
        return group_by_sentence((sentence, plain_tuple(relation, args)) for sentence, _, relation, *args in rows)
