"""The labeller on stored trees, so that no parser is needed."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_oie.datasets_scripts import parsing
from modeling_oie.datasets_scripts.headlines import headlines
from modeling_oie.datasets_scripts.labeller import label
from modeling_oie.datasets_scripts.labeller.lists import label_lists
from modeling_oie.datasets_scripts.reframing import reframed
from modeling_oie.datasets_scripts.trees import build_tree
from modeling_oie.record import slot_text
from tests.helpers import slots

KINDS = yaml.safe_load(Path(__file__).with_name("labeller_cases.yaml").read_text(encoding="utf-8"))
CASES = [case for cases in KINDS.values() for case in cases]


def token_rows(case):
    rows, end = [], 0
    for token in case["tree"].split():
        word, tag, dep, head, lemma, entity = [*token.split("/"), "", ""][:6]
        start = case["sentence"].index(word, end)
        end = start + len(word)
        rows.append((start, end, tag, lemma or word, dep, int(head), entity))
    return rows


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["sentence"])
def test_conventions(case):
    tuples = label(case["sentence"], build_tree(case["sentence"], token_rows(case)))
    contexts = [f" [{found['context']}]" if found["context"] else "" for found in tuples]
    written = [" | ".join(parts).rstrip(" |") + context for parts, context in zip(slots(tuples), contexts, strict=True)]
    assert written == case["tuples"]


LABELS = sorted({row[4] for case in CASES for row in token_rows(case)} - {"ROOT"})


@settings(max_examples=1000, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(CASES), st.randoms(use_true_random=False))
def test_a_wrong_parse_still_gives_well_formed_tuples(case, random):
    sentence = case["sentence"]
    rows = [
        (*row[:4], random.choice(LABELS), *row[5:]) if row[4] != "ROOT" and random.random() < 0.3 else row
        for row in token_rows(case)
    ]
    tuples = label(sentence, build_tree(sentence, rows))
    assert len({found["anchor"] for found in tuples}) == len(tuples)
    for found in tuples:
        offsets = found["offsets"]
        assert found["subject"] == slot_text(sentence, offsets["subject"]) != ""
        slot_pieces = [offsets[slot] for slot in ("subject", "relation", "object", "context")] + offsets["arguments"]
        characters = [index for pieces in slot_pieces for piece in pieces for index in range(*piece)]
        assert len(set(characters)) == len(characters)


def test_reframing_is_repeatable_and_keeps_names_capitals():
    plain = ["He saw the mill, and the sea.", "The mill is old.", *(f"Oslo has {n} parks." for n in range(60))]
    made = list(reframed(plain))
    assert made == list(reframed(plain))
    assert len(made) == 60
    assert not any("oslo" in sentence or " The mill" in sentence for sentence in made)
    assert any(sentence.startswith("Has Oslo") and sentence.endswith("?") for sentence in made)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The ferry sails to Bergen.", [("ferry sails to bergen", [("ferry", "sails to", "bergen")])]),
        ("The patch failed to stop", [("patch fails to stop leak", [("patch", "fails to stop", "leak")])]),
        ("The board did not approve", []),
    ],
)
def test_a_headline_is_in_the_present_without_articles_and_never_loses_a_denial(sentence, expected):
    (case,) = (case for case in CASES if case["sentence"].startswith(sentence))
    made = headlines(case["sentence"], build_tree(case["sentence"], token_rows(case)))
    assert [(text.lower(), slots(label(text.lower(), tree))) for text, tree in made] == expected


@pytest.mark.parser("en_core_web_sm")
def test_parses_are_cached(monkeypatch):
    (first,) = parsing.parse(["The owl caught mice."], "en_core_web_sm")
    monkeypatch.setattr(parsing, "_run_parser", None)
    (again,) = parsing.parse(["The owl caught mice."], "en_core_web_sm")
    assert [token.dep for token in again] == [token.dep for token in first] == ["det", "nsubj", "ROOT", "dobj", "punct"]


def test_a_missing_parser_names_its_install_command():
    with pytest.raises(FileNotFoundError, match="python -m spacy download en_core_web_xl"):
        next(parsing.parse(["Owls hunt."], "en_core_web_xl"))


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("his/PRP$/poss/1 cat/NN/ROOT/1 ,/,/punct/1 dog/NN/conj/1 and/CC/cc/3 hen/NN/conj/3", [["cat", "dog", "hen"]]),
        ("a/DT/det/1 cat/NN/ROOT/1 or/CC/cc/1 a/DT/det/4 dog/NN/conj/1", [["a cat", "a dog"]]),
        ("red/JJ/amod/3 and/CC/cc/0 blue/JJ/conj/0 cars/NNS/ROOT/3", [["red", "blue"]]),
        ("red/JJ/amod/3 and/CC/cc/0 blue/JJ/conj/0 car/NN/ROOT/3", []),
        ("Hall/NNP/ROOT/0//ORG and/CC/cc/0//ORG Moss/NNP/conj/0//ORG", []),
    ],
)
def test_lists(tree, expected):
    sentence = " ".join(token.partition("/")[0] for token in tree.split())
    found = label_lists(build_tree(sentence, token_rows({"sentence": sentence, "tree": tree})))
    assert [[sentence[slice(*span)] for span in listing["conjuncts"]] for listing in found] == expected
