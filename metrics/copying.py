"""The two measures of table 4.4 in Mtumbuka's thesis."""

from collections.abc import Hashable, Sequence
from statistics import fmean


def copying_rates(sentences: Sequence[Sequence[Hashable]], tuples: Sequence[Sequence[Hashable]]) -> dict[str, float]:
    """The mean share of a generated tuple's words that its sentence has, and that repeat an earlier word of it."""
    pairs = [(set(sentence), words) for sentence, words in zip(sentences, tuples, strict=True) if words]
    if not pairs:
        return {}
    return {
        "copied": fmean(sum(word in sentence for word in words) / len(words) for sentence, words in pairs),
        "repeated": fmean(1 - len(set(words)) / len(words) for _, words in pairs),
    }
