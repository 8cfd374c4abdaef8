import json
import os
from pathlib import Path

import evaluate
import pytest

from modeling_oie.datasets_scripts.carb import CaRB
from modeling_oie.metrics.carb_match import pair_score, word_bags
from modeling_oie.metrics.comparison import compare, worst_misses
from modeling_oie.metrics.predictions import pair_up, read_predictions
from modeling_oie.metrics.scoring import score_corpus
from tests.helpers import ROOT, found

PEERS = Path(os.environ.get("OIE_DATA_DIR", ""), "carb/peer-outputs")


def peer_figures(name, metric="carb"):
    gold = list(CaRB.read(name.split(".")[1]))
    return score_corpus(
        pair_up(read_predictions(PEERS / name), [row["sentence"] for row in gold]), gold, metric
    ).summary()


@pytest.mark.data
def test_agrees_with_the_official_scorer():
    expected = json.loads((PEERS / "expected.json").read_text())
    assert len(expected) == 8
    for name, figures in expected.items():
        ours = peer_figures(name)
        assert {key: ours[key] for key in figures} == pytest.approx(figures, abs=1e-5), name


@pytest.mark.data
@pytest.mark.parametrize(("name", "f1"), [("detie.test.tsv", 0.4002), ("clausie.test.tsv", 0.4005)])
def test_one_to_one(name, f1):
    assert peer_figures(name, "carb-one-to-one")["f1"] == pytest.approx(f1, abs=5e-5)


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        (found("a b", "sold", "c", "d"), found("a", "sold", "c d e"), (4 / 5, 4 / 5)),
        (found("a", "sold", "c"), found("a", "Sold", "c"), (0, 0)),
        (found("a", "was", "c"), found("a", "be", "c"), (1, 1)),
        (found("a", "sold", "c"), found("a", "sold"), (0, 0)),
        (found("a", "fell"), found("a", "fell", "c"), (1, 1)),
        (found("a", "said", "c"), found("c", "said", "a"), (1, 1)),
        (found("a", "sold", "c"), found("c", "sold", "a"), (1 / 3, 1 / 3)),
        (found("a a", "sold", "c"), found("a", "sold", "c c"), (3 / 4, 3 / 4)),
    ],
)
def test_pair_rules(gold, predicted, expected):
    assert pair_score(word_bags(gold), word_bags(predicted)) == pytest.approx(expected)


def test_sentences_pair_up_whatever_their_spelling():
    assert pair_up([{"sentence": "It (really) isn't."}], ["It -LRB- really -RRB- is n't .", "No"]) == [
        [{"sentence": "It (really) isn't."}],
        [],
    ]


def test_the_carb_module_takes_records_as_they_are():
    metric = evaluate.load(str(ROOT / "metrics/carb"))
    right, wrong = found("a", "sold", "c", score=0.9, negated=False), found("a", "ate", "c", score=0.1)
    metric.add(prediction=[right, wrong], reference=[found("a", "sold", "c", anchor=None)])
    metric.add_batch(predictions=[[]], references=[[found("x", "fell")]])
    assert metric.compute() == {
        "f1": pytest.approx(2 / 3),
        "auc": 0.5,
        "precision": 1,
        "recall": 0.5,
        "threshold": 0.9,
        "curve": {"threshold": [0.9, 0.1], "precision": [1, 0.5], "recall": [0.5, 0.5]},
    }
    inputs = {
        "predictions": [[found("a", "sold", "c d")]],
        "references": [[found("a", "sold", "c"), found("a", "sold", "d")]],
    }
    assert [metric.compute(**inputs, one_to_one=strict)["recall"] for strict in (False, True)] == [1, 0.5]
    assert metric.compute(predictions=[[]], references=[[right]])["f1"] == 0


def right_ones(metric, sentence, gold, *predictions):
    rows = [{"sentence": sentence, "tuples": [gold]}]
    return [score_corpus([[{**one, "score": 1}]], rows, metric).summary()["f1"] for one in predictions]


def test_lexical_coverage_needs_over_a_quarter_and_counts_a_gold_tuple_once():
    gold = found("a b c", "d", "e f g h")
    assert right_ones("lexical", "", gold, found("a", "b", "x"), found("h", "x", "a b")) == [0, 1]
    twice = score_corpus([[{**gold, "score": 1}] * 2], [{"sentence": "", "tuples": [gold]}], "lexical").summary()
    assert (twice["precision"], twice["recall"]) == (0.5, 1)


@pytest.mark.parser("en_core_web_sm")
def test_head_match():
    sentence, gold = (
        "The old mill has ground the rye of three farms.",
        found("The old mill", "has ground", "the rye of three farms"),
    )
    heads, no_subject, no_object = (
        found("mill", "ground", "rye"),
        found("The old", "ground", "rye"),
        found("mill", "ground", "farms"),
    )
    assert right_ones("head", sentence, gold, heads, no_subject, no_object) == [1, 0, 0]


def test_intervals_paired_test_and_misses():
    gold = [{"sentence": str(n), "tuples": [found("a", "sold", str(n))]} for n in range(100)]

    def system(right):
        return [[found("a", "sold" if n in right else "ate", str(n), score=1)] for n in range(100)]

    systems = [system(range(50)), system(range(60)), system(range(48, 100)), system(range(50))]
    scores = [score_corpus(predictions, gold) for predictions in systems]
    first, better, different, same = compare(scores)
    assert first["f1_interval"] == pytest.approx([0.4, 0.6], abs=0.02)  # the binomial interval
    assert better["f1_p_value"] < 0.01  # though the two intervals overlap: the test is paired
    assert different["f1_p_value"] > 0.5
    assert same["f1_p_value"] == 1
    assert [miss["sentence"] for miss in worst_misses(scores[0], systems[0], gold, 2)] == ["50", "51"]
