"""Make graph/pronoun_weights.json from GUM: `python -m modeling_oie.train_scripts.pronoun_weights`."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from scipy import optimize, sparse

from modeling_oie.datasets_scripts.coreference import MarkedDocument, gum
from modeling_oie.extraction import by_text
from modeling_oie.graph.entities import Mention, find_mentions, in_text_order
from modeling_oie.graph.pronouns import FILE, Candidate, Chooser, Weights, chooser, group_of, resolve_pronouns
from modeling_oie.runtime.extractor import load_extractor

Extracted = Sequence[tuple[MarkedDocument, list[Any]]]
Decision = tuple[Mention, list[Candidate], list[bool], bool | None]  # which candidates are right, and if the choice was

_RIDGE = 2.0
_SHARE = 0.5  # the threshold is the highest that resolves this many


def extracted(split: str) -> Extracted:
    documents = list(gum(split))
    found = by_text(load_extractor(form="triples")(document.text for document in documents))
    return list(zip(documents, found, strict=True))


def decisions(documents: Extracted, choose: Chooser | None) -> list[Decision]:
    """With no chooser, the nearest right candidate is taken."""
    return [decision for document, records in documents for decision in _decide(document, records, choose)]


def _decide(document: MarkedDocument, records: list[Any], choose: Chooser | None) -> list[Decision]:
    made: list[Decision] = []
    referent = cache(document.referent_of)

    def note(pronoun: Mention, candidates: list[Candidate]) -> Mention | None:
        meant = document.mentions.get((pronoun.start, pronoun.end), "")
        right = [one for one, *_ in candidates if one and referent(one.start, one.end) == meant]
        choice = choose(pronoun, candidates) if choose else next(iter(right), None)
        marks = [one in right if right else one is None for one, *_ in candidates]
        made.append((pronoun, candidates, marks, None if choice is None else choice in right))
        return choice

    resolve_pronouns(in_text_order(find_mentions(records)), note)
    return made


def precision_and_share(made: Sequence[Decision]) -> tuple[float, float]:
    outcomes = [outcome for *_, outcome in made if outcome is not None]
    return sum(outcomes) / max(len(outcomes), 1), len(outcomes) / len(made)


def _fit(made: Sequence[Decision]) -> Weights:
    """Maximise the probability of all right candidates together."""
    # A cue has a weight that all pronouns share, and one for each group of them.
    rows = [
        list(product(["", group_of(pronoun)], cues)) for pronoun, candidates, _, _ in made for _, cues, _ in candidates
    ]
    numbers = {cue: number for number, cue in enumerate(sorted({cue for cues in rows for cue in cues}))}
    cells = [(row, numbers[cue]) for row, cues in enumerate(rows) for cue in cues]
    inputs = sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    owners = np.repeat(np.arange(len(made)), [len(candidates) for _, candidates, _, _ in made])
    is_right = np.concatenate([marks for _, _, marks, _ in made])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(inputs @ weights)
        total, right = np.bincount(owners, odds), np.bincount(owners, odds * is_right)
        gradient = inputs.T @ (odds / total[owners] - odds * is_right / right[owners])
        return np.log(total / right).sum() + _RIDGE * weights @ weights, gradient + 2 * _RIDGE * weights

    fitted = optimize.minimize(loss, np.zeros(len(numbers)), jac=True, method="L-BFGS-B").x
    parts = {key: float(fitted[number]) for key, number in numbers.items()}
    shared = {cue: weight for (group, cue), weight in parts.items() if not group}
    return {
        group: {cue: round(weight + parts.get((group, cue), 0), 3) for cue, weight in shared.items()}
        for group in sorted({group for group, _ in parts} - {""})
    }


def main() -> None:
    documents = [*extracted("train"), *extracted("dev")]
    weights = _fit(decisions(documents, None))
    for _ in range(2):  # it also has to cope with what its own mistakes leave behind
        weights = _fit(decisions(documents, chooser(weights, 0.6)))
    for threshold in range(70, 0, -1):
        precision, share = precision_and_share(decisions(documents, chooser(weights, threshold / 100)))
        if share >= _SHARE:
            break
    print(f"Train and dev, at {threshold}%: precision {precision:.3f} on {share:.3f} of the pronouns")
    FILE.write_text(json.dumps({"threshold": threshold / 100, "weights": weights}, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
