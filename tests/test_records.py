"""From tags to records, with no model."""

import numpy as np
import pytest
import torch

from modeling_oie.anchor_decoding import AnchorArrays, decode
from modeling_oie.decoding import TAGS
from modeling_oie.modeling_anchor import AnchorOutput
from modeling_oie.statements import build_record
from modeling_oie.words import WordEncoder

SLOT = {"S": "subject", "R": "relation", "O": "object", "A": "argument", "C": "context"}


def decoded(piece, probabilities, added=""):
    anchor = torch.tensor([[0.9]]).logit()
    output = AnchorOutput(None, anchor, torch.tensor([[0, 0]]), anchor, torch.tensor(probabilities).log(), -anchor)
    return decode([piece], AnchorArrays(*(one.numpy() for one in output.for_decoding())), [added], None)[0].statements


def test_a_wavering_word_does_not_break_its_slot(encoder):
    (piece,) = encoder.pieces("Lakes draw skaters from town")
    rows = np.eye(len(TAGS))[[TAGS.index(tag) for tag in ("B-subject", "B-relation", "B-object", "O", "O")]]
    rows[3:] = 0
    rows[3, [TAGS.index("B-argument"), TAGS.index("I-object")]] = 0.6, 0.4
    rows[4, [TAGS.index("I-argument"), TAGS.index("I-object")]] = 0.45, 0.55
    (statement,) = decoded(piece, rows[None])
    assert (statement.object, statement.arguments) == ([2, 3, 4], [])


@pytest.fixture(scope="module")
def record(tokenizer):
    """`tags` has a letter for each word: a capital begins a slot, and a dot is outside."""
    encoder = WordEncoder(tokenizer.backend_tokenizer, 64)

    def make(text, tags, added=""):
        (piece,) = encoder.pieces(text)
        names = ["O" if tag == "." else f"{'B' if tag.isupper() else 'I'}-{SLOT[tag.upper()]}" for tag in tags]
        assert len(names) == len(piece.words)
        probabilities = np.eye(len(TAGS))[[TAGS.index(name) for name in names]][None]
        (statement,) = decoded(piece, probabilities, added)
        return build_record(text, piece, statement)

    return make


def test_the_whole_record(record):
    text = "The auditor said Orbix did not pay its suppliers in 2021."
    assert record(text, "CccSRrrOoAa.") == {
        "subject": "Orbix",
        "relation": "did not pay",
        "object": "its suppliers",
        "arguments": ["in 2021"],
        "score": 0.9,
        "negated": True,
        "modal": False,
        "context": "The auditor said",
        "context_type": "attribution",
        "sentence": text,
        "offsets": {
            "subject": [[17, 22]],
            "relation": [[23, 34]],
            "object": [[35, 48]],
            "arguments": [[[49, 56]]],
            "context": [[0, 16]],
            "sentence": [0, 57],
        },
    }


def test_added_words_have_no_offsets(record):
    made = record("Velt chair Ana Roos", "ORSs", added="is … of")
    assert (made["relation"], made["offsets"]["relation"]) == ("is chair of", [[5, 10]])


def test_neighbouring_arguments_stay_apart_and_line_breaks_stay_out(record):
    made = record("Ana sold the\r\nboat in Oslo last year", "SROoAaAa")
    assert (made["object"], made["arguments"]) == ("the boat", ["in Oslo", "last year"])
    assert made["offsets"]["object"] == [[9, 12], [14, 18]]


def test_an_untagged_negation_or_modal_is_taken_back_in(record):
    assert record("Ana may never sell boats", "S..RO")["relation"] == "may never sell"
    assert record("No boat sank", ".SR")["subject"] == "No boat"


@pytest.mark.parametrize(
    ("text", "tags", "negated", "modal"),
    [
        ("Ana can’t swim", "SRrr", True, True),
        ("Ana won't swim", "SRrr", True, False),
        ("Ana no longer swims", "SRrr", True, False),
        ("Nobody swims", "SR", True, False),
        ("Ana owns no boat", "SROo", True, False),
        ("Ana refused to swim", "SRrr", True, False),
        ("At no time did Ana swim", "AaaRSr", True, False),
        ("Sales declined to 40", "SRrO", False, False),
        ("Ana not only swims", "SRrr", False, False),
        ("Ana owns no fewer than six", "SROooo", False, False),
        ("Ana swam with no help", "SRAaa", False, False),
        ("Ana swam in May", "SRrO", False, False),
        ("Ana has to swim", "SRrr", False, True),
        ("Perhaps Ana swims", "ASR", False, True),
        ("She'd swim", "SRr", False, True),
        ("She'd waited", "SRr", False, False),
    ],
)
def test_flags(record, text, tags, negated, modal):
    made = record(text, tags)
    assert (made["negated"], made["modal"]) == (negated, modal)


@pytest.mark.parametrize(
    ("text", "tags", "context", "kind"),
    [
        ("Ana swims unless it rains", "SRCcc", "unless it rains", "condition"),
        ("Had it rained, Ana swam", "Ccc.SR", "Had it rained", "condition"),
        ("He asked if Ana swims", "CccSR", "He asked if", "question"),
        ("He once said Ana swims", "CccSR", "He once said", "attribution"),
        ("Does Ana swim?", "RSr.", "Does Ana swim?", "question"),
        ("Ana allegedly swam", "SRr", "allegedly", "attribution"),
        ("Ana swam", "SR", None, None),
    ],
)
def test_context(record, text, tags, context, kind):
    made = record(text, tags)
    assert (made["context"], made["context_type"]) == (context, kind)
