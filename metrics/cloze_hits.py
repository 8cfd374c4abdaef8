"""The LAMA probe's figures: the weighted hit rate of Mtumbuka's thesis, section 5.3, and precision at k."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

LARGEST_K = 5
_KS = range(1, LARGEST_K + 1)

Guesses = Sequence[Mapping[str, Any]]  # each with a `token_str` and its `score`, as the fill-mask pipeline gives them


def hit_samples(predictions: Sequence[Guesses], answers: Sequence[str]) -> dict[str, list[float]]:
    """The values that each figure is the mean of. A weighted hit rate has one for each sentence with a hit."""
    samples: dict[str, list[float]] = {f"{name}_at_{k}": [] for name in ("whr", "precision") for k in _KS}
    for guesses, answer in zip(predictions, answers, strict=True):
        ranked = sorted(guesses, key=lambda guess: -guess["score"])
        for k in _KS:
            hits = [guess["score"] for guess in ranked[:k] if guess["token_str"].strip().lower() == answer.lower()]
            samples[f"precision_at_{k}"].append(bool(hits))
            if hits:
                samples[f"whr_at_{k}"].append(fmean(hits))
    return samples


def hit_rates(predictions: Sequence[Guesses], answers: Sequence[str]) -> dict[str, float]:
    return {name: fmean(values or [0]) for name, values in hit_samples(predictions, answers).items()}
