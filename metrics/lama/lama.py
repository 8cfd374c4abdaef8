from collections.abc import Iterable
from typing import Any

import evaluate
from datasets import Features, List, Value

from modeling_oie.metrics.cloze_hits import Guesses, hit_rates

_GUESS = {"token_str": Value("string"), "score": Value("float64")}


class LAMA(evaluate.Metric):
    """The LAMA probe: weighted hit rate and precision at k = 1 to 5."""

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description=self.__doc__ or "",
            citation="Petroni et al., EMNLP 2019, as used in section 5.3 of Mtumbuka's thesis (2022).",
            features=Features(predictions=List(_GUESS), references=Value("string")),
        )

    def add_batch(self, *, predictions: Iterable[Guesses], references: Iterable[str]) -> None:
        """Add the fill-mask pipeline's guesses for several sentences, and their answers."""
        projected = [[{key: guess[key] for key in _GUESS} for guess in guesses] for guesses in predictions]
        super().add_batch(predictions=projected, references=list(references))

    def add(self, *, prediction: Guesses, reference: str) -> None:
        """Add those of one sentence."""
        self.add_batch(predictions=[prediction], references=[reference])

    def _compute(self, predictions: Any, references: Any) -> dict[str, Any]:
        return hit_rates(predictions, references)
