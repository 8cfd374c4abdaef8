"""Compare systems on one benchmark: intervals, a paired test, curves and the worst misses."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from modeling_oie.datasets_scripts.schema import Row
from modeling_oie.metrics.curves import CorpusScore, Tuples

_COMPARED = ("f1", "auc")


def compare(scores: Sequence[CorpusScore], samples: int = 1000, seed: int = 0) -> list[dict[str, Any]]:
    """Each system's figures, with 95% bootstrap intervals over sentences, and a paired test against the first."""
    results: list[dict[str, Any]] = [score.summary() for score in scores]
    if not samples:
        return results
    size, random = len(scores[0].sentences), np.random.default_rng(seed)
    drawn = np.empty((len(scores), len(_COMPARED), samples))
    for sample in range(samples):
        weights = np.bincount(random.integers(size, size=size), minlength=size)
        for system, score in enumerate(scores):
            summary = score.summary(weights)
            drawn[system, :, sample] = [summary[figure] for figure in _COMPARED]
    for system, result in enumerate(results):
        for position, figure in enumerate(_COMPARED):
            result[f"{figure}_interval"] = np.percentile(drawn[system, position], [2.5, 97.5]).tolist()
            if system:
                # Two-sided: how often the difference strays from the observed one by as much as that is from zero.
                observed = result[figure] - results[0][figure]
                strays = np.abs(drawn[system, position] - drawn[0, position] - observed) >= abs(observed)
                result[f"{figure}_p_value"] = float((strays.sum() + 1) / (samples + 1))
    return results


def worst_misses(
    score: CorpusScore, predictions: Sequence[Tuples], gold: Sequence[Row], count: int
) -> list[dict[str, Any]]:
    """The sentences that lose the most recall and precision at the best threshold."""
    threshold = score.summary()["threshold"]
    misses = []
    for sentence, found, row in zip(score.sentences, predictions, gold, strict=True):
        kept, precision, recall = (
            sum(step[part] for step in sentence.steps if step[0] >= threshold) for part in (1, 2, 3)
        )
        misses.append(
            {
                "sentence": row["sentence"],
                "lost": sentence.gold_count - recall + kept - precision,
                "gold": list(map(_slots, row["tuples"])),
                "predicted": [_slots(record) for record in found if record["score"] >= threshold],
            }
        )
    return sorted((miss for miss in misses if miss["lost"] > 1e-9), key=lambda miss: -miss["lost"])[:count]  # type: ignore[operator]


def _slots(found: Mapping[str, Any]) -> list[str]:
    return [found["subject"], found["relation"], found["object"], *found["arguments"]]


def plot_curves(scores: Sequence[CorpusScore], names: Sequence[str], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 5), layout="constrained")
    axes = figure.subplots()
    lines = []
    for score in scores:
        curve = score.curve()
        lines += axes.plot(curve["recall"], curve["precision"], marker="o" if len(curve["recall"]) < 10 else "")
    for label in axes.legend(lines, names).get_texts():
        label.set_parse_math(False)  # a file's name may hold dollar signs
    axes.set(title=title, xlabel="Recall", ylabel="Precision", xlim=(0, None), ylim=(0, 1))
    axes.grid(alpha=0.3)
    figure.savefig(path, dpi=130)
