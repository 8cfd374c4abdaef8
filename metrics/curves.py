"""Precision-recall curves over a corpus, from what each sentence earns at each confidence threshold."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Tuples = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class SentenceScore:
    gold_count: int
    # One row per distinct confidence, highest first: the confidence, then what it adds to the number of
    # predictions, to their summed precision and to the gold tuples' summed recall.
    steps: list[tuple[float, float, float, float]]


def score_by_threshold(
    predicted: Tuples, gold_count: int, credit: Callable[[list[int]], tuple[float, float]]
) -> SentenceScore:
    """`credit` gives the summed precision and recall of the predictions with the given indices."""
    confidences = [float(found["score"]) for found in predicted]
    steps, count, precision, recall = [], 0, 0.0, 0.0
    for threshold in sorted(set(confidences), reverse=True):
        kept = [index for index, confidence in enumerate(confidences) if confidence >= threshold]
        new_precision, new_recall = credit(kept)
        steps.append((threshold, float(len(kept) - count), new_precision - precision, new_recall - recall))
        count, precision, recall = len(kept), new_precision, new_recall
    return SentenceScore(gold_count, steps)


class CorpusScore:
    """One system's sentence scores, laid out so that a curve for any weighting of the sentences is quick."""

    def __init__(self, sentences: Sequence[SentenceScore]) -> None:
        self.sentences = sentences
        table = np.array([(*step, number) for number, s in enumerate(sentences) for step in s.steps]).reshape(-1, 5)
        table = table[np.argsort(-table[:, 0], kind="stable")]
        self._gains, self._owners = table[:, 1:4], table[:, 4].astype(int)
        self._last_of_threshold = np.flatnonzero(np.diff(table[:, 0], append=-np.inf))
        self._thresholds = table[self._last_of_threshold, 0]
        self._gold_counts = np.array([sentence.gold_count for sentence in sentences])

    def _curve(self, weights: np.ndarray | None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        if weights is None:
            weights = np.ones(len(self.sentences))
        count, precision, recall = np.cumsum(self._gains * weights[self._owners, None], 0)[self._last_of_threshold].T
        precision = np.divide(precision, count, out=np.ones_like(count), where=count > 0)
        recall = recall / max(self._gold_counts @ weights, 1)
        return precision, recall, 2 * precision * recall / np.maximum(precision + recall, 1e-12)

    def summary(self, weights: np.ndarray | None = None) -> dict[str, float]:
        """F1, precision and recall at the best threshold, and the area under the curve."""
        if not len(self._thresholds):
            return dict.fromkeys(("f1", "auc", "precision", "recall", "threshold"), 0.0)
        precision, recall, f1 = self._curve(weights)
        best = len(f1) - 1 - int(np.argmax(f1[::-1]))
        return {
            "f1": float(f1[best]),
            "auc": float(np.trapezoid(np.append(1, precision), np.append(0, recall))),
            "precision": float(precision[best]),
            "recall": float(recall[best]),
            "threshold": float(self._thresholds[best]),
        }

    def f1_at(self, threshold: float) -> float:
        kept = self._curve(None)[2][self._thresholds >= threshold]
        return float(kept[-1]) if len(kept) else 0.0

    def steady_threshold(self) -> float:
        """The middle of the thresholds whose F1 is within 0.003 of the best: the peak itself is mostly noise."""
        if not len(self._thresholds):
            return 0.0
        f1 = self._curve(None)[2]
        near_best = self._thresholds[f1 >= f1.max() - 0.003]
        return min(
            math.floor(50 * (near_best[0] + near_best[-1])) / 100, 0.5
        )  # a small, easy dev set has no low scores to go by

    def curve(self) -> dict[str, list[float]]:
        precision, recall, _ = self._curve(None)
        return {"threshold": self._thresholds.tolist(), "precision": precision.tolist(), "recall": recall.tolist()}
