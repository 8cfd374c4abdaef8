"""Score predictions against gold rows with any of the metrics."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from modeling_oie.datasets_scripts.schema import Row
from modeling_oie.metrics import carb_match, whole_match
from modeling_oie.metrics.curves import CorpusScore, SentenceScore, Tuples

# From the sentence, its predictions and its gold tuples.
Metric = Callable[[str, Tuples, Tuples], SentenceScore]
METRICS: dict[str, Metric] = {
    "carb": carb_match.score_sentence,
    "carb-one-to-one": partial(carb_match.score_sentence, one_to_one=True),
    "lexical": whole_match.lexical_score,
    "head": whole_match.head_score,
}


def score_corpus(predictions: Sequence[Tuples], gold: Sequence[Row], metric: str = "carb") -> CorpusScore:
    """`predictions` holds one list for each gold row."""
    pairs = zip(predictions, gold, strict=True)
    return CorpusScore([METRICS[metric](row["sentence"], found, row["tuples"]) for found, row in pairs])


def score_model(extract: Any, gold: Sequence[Row], metric: str = "carb") -> tuple[CorpusScore, list[Tuples]]:
    """Score a pipeline, and return its predictions too."""
    predictions = extract([row["sentence"] for row in gold], threshold=0, split_sentences=False)
    return score_corpus(predictions, gold, metric), predictions
