import re
from collections import Counter
from collections.abc import Iterator

from modeling_oie.datasets_scripts.bio import tagged_tuples
from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.files import Upstream, archived_texts
from modeling_oie.datasets_scripts.schema import Row, Tuple, group_by_sentence, plain_tuple

UPSTREAM = Upstream("oie2016", "gabrielStanovsky/oie-benchmark", "6d9885e50c7c02cbb41ee98ccce9757fda94c89c")
TAGGED = Upstream("supervised-oie", "gabrielStanovsky/supervised-oie", "0e9beb33c472c3540b42547cc772f000fac3ae91")
_AUXILIARIES = (
    "am|is|are|was|were|be|been|being|has|have|had|do|does|did|will|wo|would|can|ca|could|may|might|must|shall|should"
    "|not|n't|never"
)
_PREPOSITIONS = set(
    "about after against as at by down for from in into of off on out over through to under up upon with".split()
)


class OIE2016(OIEBuilder):
    NAME = "oie2016"
    TITLE = "OIE2016"
    DESCRIPTION = (
        "Tuples that Stanovsky and Dagan converted from the QA-SRL annotations of He, Lewis and Zettlemoyer, on "
        "pre-tokenised sentences from Wikipedia and the Wall Street Journal. `tuples` is the benchmark's gold, as "
        "strings. It rewrites many relations, so `verbatim`, which is for training, has them in the sentence's own "
        "words, and drops further arguments that overlap others. `bio` is the tagged form of Stanovsky, Michael, "
        "Zettlemoyer and Dagan, with offsets and anchors; its arguments are often in another order than the gold's."
    )
    HOMEPAGE = f"https://github.com/{UPSTREAM.repository}"
    LICENSE = "mit"
    CITATION = "Stanovsky and Dagan. Creating a Large Benchmark for Open Information Extraction. EMNLP 2016."
    SPLITS = ("train", "dev", "test")
    CONFIGS = ("tuples", "verbatim", "bio")

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Row]:
        if config == "bio":
            files = [TAGGED.file(f"data/{part}.{split}.oie.conll") for part in ("newswire/propbank", "wiki/wiki1")]
            return group_by_sentence(
                pair for file in files for pair in tagged_tuples(file.read_text(encoding="utf-8").splitlines())
            )
        (table,) = archived_texts(UPSTREAM.file("snapshot_oie_corpus.tar.gz"), f"*oie_corpus/{split}.oie")
        rows = (line.split("\t") for line in table.splitlines())
        if config == "verbatim":
            return group_by_sentence((row[0], _verbatim(*row)) for row in rows)
        return group_by_sentence((sentence, plain_tuple(relation, args)) for sentence, _, relation, *args in rows)


def _verbatim(sentence: str, verb: str, relation: str, *arguments: str) -> Tuple:
    """Arguments overlap in the gold. One after the first two is kept only if the sentence has words left for it."""
    relation, kept = _as_written(sentence, verb, relation), list(arguments[:2])
    for argument in arguments[2:]:
        if Counter(" ".join([relation, *kept, argument]).lower().split()) <= Counter(sentence.lower().split()):
            kept.append(argument)
    return plain_tuple(relation, kept)


def _as_written(sentence: str, verb: str, relation: str) -> str:
    """The verb with its auxiliaries in the sentence, and the gold's preposition if the sentence has it later on."""
    match = re.search(rf"(?<!\S)(?:(?:{_AUXILIARIES}) )*{re.escape(verb)}(?!\S)", sentence)
    if not match:
        return verb
    last = relation.split()[-1]
    has_preposition = last in _PREPOSITIONS and last in sentence[match.end() :].split()
    return f"{match[0]} {last}" if has_preposition else match[0]
