"""Load a recipe's data."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from modeling_oie.datasets_scripts.catalogue import BUILDERS
from modeling_oie.datasets_scripts.downsampling import downsample
from modeling_oie.datasets_scripts.knowledge_graphs import described_triples, read_descriptions
from modeling_oie.datasets_scripts.overlap import benchmark_test_sentences
from modeling_oie.datasets_scripts.parse_labelled import PARSER, SOURCES, ParseLabelled, label_text
from modeling_oie.datasets_scripts.user_data import Located, read_hub, read_jsonl
from modeling_oie.train_scripts.recipe import Data


def _all_rows(data: Data, limit: int | None) -> Iterable[tuple[str, Any]]:
    if data.file and data.descriptions:
        triples = described_triples(data.file, read_descriptions(data.descriptions))
        return ((f"{data.file}, line {number}", triple) for number, triple in triples)
    if data.dataset is None:
        return read_jsonl(str(data.file))
    if data.dataset not in BUILDERS:
        return read_hub(data.dataset, data.config, data.split, limit)
    if data.dataset == ParseLabelled.NAME:
        rows = label_text(data.text or SOURCES, data.parser or PARSER, limit, bool(data.headlines))
    else:
        rows = BUILDERS[data.dataset].read(data.split, data.config)
    return ((f"{data.title}, row {number}", row) for number, row in enumerate(rows))


def read_rows(data: Data) -> list[Located]:
    return list(islice(_all_rows(data, data.limit), data.limit))


def load_rows(data: Data, needed: int | None = None) -> Iterator[Located]:
    """Rows to train or choose on. The suite's own sets come without benchmark test sentences."""
    limit = min(filter(None, (data.limit, needed)), default=None)
    if data.kind != "tuples":
        return islice(_all_rows(data, limit), limit)
    rows: Iterable[Located]
    if data.downsample and (data.file or not needed):  # the first rows of a corpus have no frequent predicate
        kept = downsample(lambda: (row for _, row in islice(_all_rows(data, limit), limit)))
        rows = ((f"{data.file or data.title}, down-sampled row {number}", row) for number, row in enumerate(kept))
    else:
        rows = _all_rows(data, limit)
    if data.dataset in BUILDERS and data.dataset != ParseLabelled.NAME:  # that one filters before it parses
        rows = (located for located in rows if located[1]["sentence"] not in benchmark_test_sentences())
    rows = islice(rows, limit)
    if data.paraphrase:
        new = data.paraphrase.paraphrased(row for _, row in rows)
        if data.dataset in BUILDERS:
            new = (row for row in new if row["sentence"] not in benchmark_test_sentences())
        return ((f"{data.file or data.title}, paraphrase {number}", row) for number, row in enumerate(new))
    return rows
