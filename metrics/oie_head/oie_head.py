from typing import Any

import evaluate

from modeling_oie.metrics.evaluate_module import TupleMetric, corpus_figures
from modeling_oie.metrics.whole_match import head_score


class OIEHead(TupleMetric, evaluate.Metric):
    """OIE2016's syntactic-head match: each slot must hold the head word of the gold tuple's slot."""

    CITATION = "Stanovsky and Dagan, EMNLP 2016, as used in section 3.4 of Mtumbuka's thesis (2022)."
    NEEDS_SENTENCES = True

    def _compute(self, predictions: Any, references: Any, sentences: Any) -> dict[str, Any]:
        return corpus_figures(head_score, predictions, references, sentences)
