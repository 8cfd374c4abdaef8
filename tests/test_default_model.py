"""What the shipped weights do."""

from pathlib import Path

import pytest

import modeling_oie
from modeling_oie.card import model_card
from modeling_oie.datasets_scripts.carb import CaRB
from modeling_oie.metrics.scoring import score_model
from tests.helpers import ROOT, slots


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The museum bought a painting from a dealer in 1998.",
            [("The museum", "bought", "a painting", "from a dealer", "in 1998")],
        ),
        ("The ferry sails to Bergen.", [("The ferry", "sails to", "Bergen")]),
        ("The roof collapsed.", [("The roof", "collapsed", "")]),
        (
            "Ivo Hart, a Czech poet, wrote the play.",
            [("Ivo Hart", "is", "a Czech poet"), ("Ivo Hart", "wrote", "the play")],
        ),
        (
            "The dam, which blocks the river, supplies power.",
            [("The dam", "blocks", "the river"), ("The dam", "supplies", "power")],
        ),
        ("THE BUYER MUST PAY THE FEE.", [("THE BUYER", "MUST PAY", "THE FEE")]),
        ("Results and Discussion", []),
    ],
)
def test_plain_facts(extract, text, expected):
    records = extract(text)
    assert slots(records) == expected
    assert not any(record["negated"] or record["context"] for record in records)


@pytest.mark.parametrize(
    ("text", "subject", "kind", "cue"),
    [
        ("Critics claim that the bridge is unsafe.", "the bridge", "attribution", "Critics claim"),
        ("The owner denied that the mill pollutes the river.", "the mill", "attribution", "denied"),
        ("According to the police, the driver fell asleep.", "the driver", "attribution", "the police"),
        ("The alarm sounds if the tank overflows.", "The alarm", "condition", "if the tank overflows"),
        ("Has the council sold the park?", "the council", "question", "?"),
        ("Hart said: “The mill is old. The roof leaks. The owners ignore it.”", "The roof", "attribution", "Hart said"),
        ('"The mill is old. The roof leaks," Hart said.', "The mill", "attribution", "Hart said"),
        ("Hart said: ‘The mill’s old. The roof leaks. It isn’t safe.’", "The roof", "attribution", "Hart said"),
        ('"The mill is old," Hart said. "The roof leaks."', "The roof", "attribution", "Hart said"),
    ],
)
def test_what_is_only_reported_supposed_or_asked_has_a_context(extract, text, subject, kind, cue):
    (record,) = (record for record in extract(text) if record["subject"] == subject)
    assert record["context_type"] == kind
    assert cue in record["context"]


def test_a_quotation_ends_at_its_closing_mark(extract):
    assert extract('Hart said: "The mill is old. It leaks." The town owns a 5" gun. It fires.')[-2]["context"] is None


def test_a_very_long_quotation_keeps_its_speaker(extract):
    records = extract(f'Hart said: "The mill is old.{" " * 60_000}The roof leaks."')
    assert (records[-1]["subject"], records[-1]["context"]) == ("The roof", "Hart said")


@pytest.mark.data
def test_carb_targets_hold_and_the_card_states_them(extract):
    score, _ = score_model(extract, list(CaRB.read("test")))
    figures, stated = score.summary(), extract.model.config.provenance["results"][-1]
    assert figures["f1"] >= 0.575
    assert figures["auc"] >= 0.39
    assert score.f1_at(extract.model.config.threshold) >= figures["f1"] - 0.01
    assert (stated["f1"], stated["auc"]) == pytest.approx((figures["f1"], figures["auc"]), abs=1e-3)


def test_the_card_is_the_generated_one(extract):
    assert (ROOT / "model_cards/default.md").read_text(encoding="utf-8") == model_card(extract.model.config)
    assert not list(Path(modeling_oie.DEFAULT_MODEL).glob("*.bin"))
