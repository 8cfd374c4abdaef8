from typing import Any

import evaluate

from modeling_oie.metrics.evaluate_module import TupleMetric, corpus_figures
from modeling_oie.metrics.whole_match import lexical_score


class OIELexical(TupleMetric, evaluate.Metric):
    """OIE2016's lexical-coverage match: a prediction is right if it holds over a quarter of a gold tuple's words."""

    CITATION = "Stanovsky and Dagan. Creating a Large Benchmark for Open Information Extraction. EMNLP 2016."

    def _compute(self, predictions: Any, references: Any) -> dict[str, Any]:
        return corpus_figures(lexical_score, predictions, references)
