from functools import partial
from typing import Any

import evaluate

from modeling_oie.metrics.carb_match import score_sentence
from modeling_oie.metrics.evaluate_module import TupleMetric, corpus_figures


class CaRB(TupleMetric, evaluate.Metric):
    """CaRB's scoring of Open Information Extraction: credit for shared words, slot by slot."""

    CITATION = "Bhardwaj, Aggarwal and Mausam. CaRB: A Crowdsourced Benchmark for Open IE. EMNLP-IJCNLP 2019."

    def _compute(self, predictions: Any, references: Any, one_to_one: bool = False) -> dict[str, Any]:
        return corpus_figures(partial(score_sentence, one_to_one=one_to_one), predictions, references)
