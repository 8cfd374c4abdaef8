"""How far predicted slots run over into words that the gold tuple leaves out, as in table 3.2 of Mtumbuka's thesis."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from modeling_oie.metrics.curves import Tuples
from modeling_oie.record import Pieces
from modeling_oie.words import word_spans

_SLOTS = ("subject", "relation", "object")


def overlong_counts(
    sentences: Sequence[str], predictions: Sequence[Tuples], gold: Sequence[Tuples]
) -> dict[str, float]:
    """Mean numbers of O words before and after each slot, and the share of O words that no predicted slot holds.

    Each gold tuple is set against the likeliest prediction whose relation overlaps its own, and each of its slots
    counts if the predicted slot overlaps it. The gold needs offsets.
    """
    counts: dict[str, list[float]] = {f"{slot}_{side}": [] for slot in _SLOTS for side in ("prefix", "suffix")}
    counts["outside_kept"] = []
    for sentence, found, targets in zip(sentences, predictions, gold, strict=True):
        starts = [start for start, _ in word_spans(sentence)]
        ranked = [_words(record["offsets"], starts) for record in sorted(found, key=lambda record: -record["score"])]
        for target in targets:
            wanted = _words(target["offsets"], starts)
            if not (match := next((slots for slots in ranked if slots["relation"] & wanted["relation"]), None)):
                continue
            if outside := set(starts).difference(*wanted.values()):
                counts["outside_kept"].append(len(outside.difference(*match.values())) / len(outside))
            for slot in _SLOTS:
                if match[slot] & wanted[slot]:
                    counts[f"{slot}_prefix"].append(sum(word < min(wanted[slot]) for word in match[slot] & outside))
                    counts[f"{slot}_suffix"].append(sum(word > max(wanted[slot]) for word in match[slot] & outside))
    return {name: fmean(values) for name, values in counts.items() if values}


def _words(offsets: Mapping[str, Any], starts: list[int]) -> dict[str, set[int]]:
    """Each slot's words, by where they start."""
    slots: dict[str, Pieces] = {slot: offsets[slot] for slot in _SLOTS}
    slots["further"] = [piece for pieces in (*offsets["arguments"], offsets["context"]) for piece in pieces]
    return {
        slot: {word for word in starts if any(start <= word < end for start, end in pieces)}
        for slot, pieces in slots.items()
    }
