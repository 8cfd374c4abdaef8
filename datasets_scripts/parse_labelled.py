from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from datasets import Features, List, Value
from tqdm.auto import tqdm

from modeling_oie.datasets_scripts.builder import OIEBuilder
from modeling_oie.datasets_scripts.carb import CaRB
from modeling_oie.datasets_scripts.headlines import headlines
from modeling_oie.datasets_scripts.labeller import label
from modeling_oie.datasets_scripts.labeller.lists import label_lists
from modeling_oie.datasets_scripts.oie2016 import OIE2016
from modeling_oie.datasets_scripts.overlap import NearCopies, benchmark_test_sentences
from modeling_oie.datasets_scripts.raw_text import TextSource
from modeling_oie.datasets_scripts.schema import ParsedWord, Row
from modeling_oie.datasets_scripts.trees import Token
from modeling_oie.parsers import require_parser

PARSER = "en_core_web_trf"
_OFFSET = Value("int32")
# Denials, doubts and conditions are rare in an encyclopaedia, and matter most.
_RARE_KINDS = (
    r"(?i)\b(unless|den(y|ies|ied)|doubt(s|ed)?|alleg\w+|provided that|whether|no longer|neither|nobody|none|shall"
    r"|rumou?r\w*|suspect(s|ed)|refused|failed to|as long as|said)\b"
)
SOURCES = tuple(
    map(
        TextSource.model_validate,
        [
            {"corpus": "wikipedia", "share": 0.02},
            {"corpus": "wikipedia", "share": 0.25, "containing": _RARE_KINDS},
            {"corpus": "wikipedia", "share": 0.13, "reframe": True},
            {"corpus": "textbooks", "share": 0.4, "reframe": True},
            {"corpus": "news", "share": 0.5},
            {"corpus": "textbooks", "share": 0.05},
            {"corpus": "web"},
            {"corpus": "oie2016"},
            {"corpus": "composed"},
        ],
    )
)


def label_text(
    sources: Sequence[TextSource] = SOURCES, parser: str = PARSER, limit: int | None = None, as_headlines: bool = False
) -> Iterator[Row]:
    """Label the sources' sentences, taken in turns, less benchmark test and dev sentences and their near copies."""
    from modeling_oie.datasets_scripts.parsing import parse  # only this builder needs torch

    require_parser(parser)
    test = benchmark_test_sentences()
    dev = NearCopies([*CaRB.sentences("dev"), *(row["sentence"] for row in OIE2016.read("dev"))])

    def new_sentences() -> Iterator[str]:
        seen: set[str | None] = {None}  # None fills in for a source that has run out
        for sentence in chain.from_iterable(zip_longest(*(source.sentences() for source in sources))):
            if sentence not in seen and sentence not in test and sentence not in dev:
                seen.add(sentence)
                yield sentence

    sentences = list(tqdm(islice(new_sentences(), limit), "Reading text", unit=" sentences", disable=None))
    parsed: Iterable[tuple[str, list[Token]]] = zip(sentences, parse(sentences, parser), strict=True)
    if as_headlines:
        parsed = (one for whole in parsed for one in headlines(*whole) if one[0] not in test and one[0] not in dev)
    for sentence, tree in parsed:
        tuples = label(sentence, tree)  # first, since it mends the tree
        words = [ParsedWord(start=one.start, tag=one.tag, dependency=one.dep, head=one.head.start) for one in tree]
        yield Row(sentence=sentence, tuples=tuples, lists=label_lists(tree), parse=words)


class ParseLabelled(OIEBuilder):
    NAME = "parse-labelled"
    TITLE = "Parse-labelled English"
    DESCRIPTION = (
        f"Model-labelled tuples, with offsets and anchors: rules over the parses of spaCy's {PARSER}. The text is "
        "from English Wikipedia (CC BY-SA 3.0), the OneStopEnglish corpus of Vajjala and Lučić (CC BY-SA 4.0), "
        "OpenStax textbooks (CC BY), the UD English Web Treebank (CC BY-SA 4.0) and OIE2016's training split (MIT). "
        "Some sentences are recast in model-written frames, as denials, conditions and questions, and some are "
        "composed from model-written patterns, so the text is not all true. "
        "Benchmark test and dev sentences, and near copies of them, are left out."
    )
    HOMEPAGE = ""
    LICENSE = "cc-by-sa-4.0"
    CITATION = "The modeling-oie project."
    SPLITS = ("train",)
    FEATURES = Features(
        **OIEBuilder.FEATURES,
        lists=List({"anchor": _OFFSET, "conjuncts": List(List(_OFFSET))}),
        parse=List({"start": _OFFSET, "tag": Value("string"), "dependency": Value("string"), "head": _OFFSET}),
    )
    FIELDS = OIEBuilder.FIELDS + (
        " `lists` gives the start of each coordinator, and its conjuncts' [start, end). `parse` gives each token's "
        "start, tag and dependency label, and the start of its head."
    )

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Row]:
        return label_text()
