"""What the `evaluate` modules share. They take the pipeline's records and the data sets' tuples as they are."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

import evaluate
from datasets import Features, List, Value

from modeling_oie.metrics.curves import CorpusScore, SentenceScore, Tuples

_TUPLE = {
    "subject": Value("string"),
    "relation": Value("string"),
    "object": Value("string"),
    "arguments": List(Value("string")),
}
_INPUTS = """
predictions: for each sentence, a list of dicts with subject, relation, object, arguments and score.
references: for each sentence, a list of dicts with subject, relation, object and arguments.
Returns f1, precision, recall and threshold at the best threshold; auc; and the curve.
"""


def _projected(tuples: Iterable[Mapping[str, Any]], **defaults: Any) -> list[dict[str, Any]]:
    """`evaluate` refuses a dict with a key too many or too few."""
    defaults |= {"object": "", "arguments": []}
    return [
        {"subject": found["subject"], "relation": found["relation"]}
        | {key: default if found.get(key) is None else found[key] for key, default in defaults.items()}
        for found in tuples
    ]


class TupleMetric:
    """Mixed into an `evaluate.Metric`; as a subclass of it, `evaluate.load` would pick this class up instead."""

    CITATION: ClassVar[str]
    NEEDS_SENTENCES: ClassVar[bool] = False

    def _info(self) -> evaluate.MetricInfo:
        features = Features(predictions=List({**_TUPLE, "score": Value("float64")}), references=List(_TUPLE))
        if self.NEEDS_SENTENCES:
            features["sentences"] = Value("string")
        return evaluate.MetricInfo(
            description=self.__doc__ or "", citation=self.CITATION, features=features, inputs_description=_INPUTS
        )

    def add_batch(self, *, predictions: Iterable[Tuples], references: Iterable[Tuples], **inputs: Any) -> None:
        """Add the predictions and the gold tuples of several sentences."""
        super().add_batch(  # type: ignore[misc]
            predictions=[_projected(tuples, score=1.0) for tuples in predictions],
            references=[_projected(tuples) for tuples in references],
            **{name: list(values) for name, values in inputs.items()},
        )

    def add(self, *, prediction: Tuples, reference: Tuples, **inputs: Any) -> None:
        """Add the predictions and the gold tuples of one sentence."""
        batch = {name: [value] for name, value in inputs.items()}
        self.add_batch(predictions=[prediction], references=[reference], **batch)


def corpus_figures(
    metric: Callable[[str, Tuples, Tuples], SentenceScore],
    predictions: Sequence[Tuples],
    references: Sequence[Tuples],
    sentences: Sequence[str] | None = None,
) -> dict[str, Any]:
    score = CorpusScore(list(map(metric, sentences or [""] * len(references), predictions, references)))
    return {**score.summary(), "curve": score.curve()}
