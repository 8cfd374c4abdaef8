"""CaRB's matching: partial credit for the words that a prediction shares with a gold tuple, slot by slot."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from modeling_oie.metrics.curves import SentenceScore, Tuples, score_by_threshold

_FORMS_OF_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
_REPORTING = ("said", "told", "added", "adds", "says")


class Bags(NamedTuple):
    relation: Counter[str]
    first: Counter[str]
    second: Counter[str]  # every argument after the first


def word_bags(found: Mapping[str, Any]) -> Bags:
    second = " ".join([found["object"], *found["arguments"]])
    return Bags(*(Counter(slot.split()) for slot in (found["relation"], found["subject"], second)))


def pair_score(gold: Bags, predicted: Bags) -> tuple[float, float]:
    """The precision and recall of one prediction against one gold tuple."""
    score = _overlap(gold, predicted)
    if predicted.second and any(verb in word for word in gold.relation for verb in _REPORTING):
        return max(score, _overlap(gold, Bags(predicted.relation, predicted.second, predicted.first)))
    return score


def _overlap(gold: Bags, predicted: Bags) -> tuple[float, float]:
    shared = (gold.relation & predicted.relation).total()
    if predicted.relation["be"] > gold.relation["be"] and not _FORMS_OF_BE.isdisjoint(gold.relation):
        shared += 1
    # An empty first argument before a second one is not a missing argument.
    if not shared or ((gold.second or (gold.first and not predicted.first)) and not predicted.second):
        return 0.0, 0.0
    shared += (gold.first & predicted.first).total() + (gold.second & predicted.second).total()
    predicted_size = (
        predicted.relation.total() + predicted.first.total() + (predicted.second.total() if gold.second else 0)
    )
    return shared / predicted_size, shared / sum(bag.total() for bag in gold)


def score_sentence(sentence: str, predicted: Tuples, gold: Tuples, one_to_one: bool = False) -> SentenceScore:
    """Recall takes each gold tuple's best prediction or, with `one_to_one`, is matched as precision is."""
    scores = _pair_scores(predicted, gold)
    by_precision, by_recall = _best_first(scores, 0), _best_first(scores, 1)

    def credit(kept: list[int]) -> tuple[float, float]:
        if one_to_one:
            return _greedy_total(by_precision, kept), _greedy_total(by_recall, kept)
        return _greedy_total(by_precision, kept), sum(max(pairs[column][1] for column in kept) for pairs in scores)

    return score_by_threshold(predicted, len(gold), credit)


def tuple_precisions(predicted: Tuples, gold: Tuples) -> list[float]:
    """What each prediction adds to the summed precision. A gold tuple is matched once."""
    matched = _greedy_matches(_best_first(_pair_scores(predicted, gold), 0), list(range(len(predicted))))
    return [matched.get(column, 0.0) for column in range(len(predicted))]


def _pair_scores(predicted: Tuples, gold: Tuples) -> list[list[tuple[float, float]]]:
    """A row for each gold tuple."""
    predicted_bags = [word_bags(found) for found in predicted]
    return [[pair_score(bags, other) for other in predicted_bags] for bags in map(word_bags, gold)]


def _best_first(scores: list[list[tuple[float, float]]], side: int) -> list[tuple[float, int, int]]:
    return sorted((-pair[side], row, column) for row, pairs in enumerate(scores) for column, pair in enumerate(pairs))


def _greedy_total(best_first: list[tuple[float, int, int]], columns: list[int]) -> float:
    return sum(_greedy_matches(best_first, columns).values())


def _greedy_matches(best_first: list[tuple[float, int, int]], columns: list[int]) -> dict[int, float]:
    matched, used_rows, free_columns = {}, set(), set(columns)
    for negated_score, row, column in best_first:
        if column in free_columns and row not in used_rows:
            matched[column] = -negated_score
            used_rows.add(row)
            free_columns.remove(column)
    return matched
