import json
import pickle

import datasets
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import pipeline

from modeling_oie.configuration_anchor import ADDED_WORDS
from modeling_oie.english import PLURAL_VERBS
from modeling_oie.record import slot_text, with_added_words
from tests.helpers import same_records, slots

TEXTS = ["Velt makes pumps.", "", "Ana Roos, a Dutch engineer, sold the firm in 2004. It closed a year later.", " "]


@pytest.mark.parametrize(
    "wrap",
    [
        list,
        tuple,
        iter,
        lambda texts: (text for text in texts),
        pd.Series,
        lambda t: datasets.Dataset.from_dict({"t": t})["t"],
    ],
)
def test_one_list_for_each_input_in_order(extract, wrap):
    results = list(extract(wrap(TEXTS)))
    assert [len(records) for records in results] == [1, 0, 3, 0]
    assert all(map(same_records, results, map(extract, TEXTS)))


def test_dataset_map_can_hash_and_copy_the_pipeline(extract):
    before = datasets.fingerprint.Hasher.hash(extract._encoder)
    copied = pickle.loads(pickle.dumps(extract))
    assert copied("Zebras avoid quicksand.") == extract("Zebras avoid quicksand.")
    assert datasets.fingerprint.Hasher.hash(extract._encoder) == before


def test_empty_input(extract):
    assert extract("") == extract([]) == list(extract(iter([]))) == []


def test_an_endless_iterator_is_read_lazily(extract):
    assert slots(next(extract(iter(lambda: "Velt makes pumps.", None), batch_size=2))) == [("Velt", "makes", "pumps")]


@pytest.mark.parametrize(
    "bad", [None, 7, b"Velt", {"text": "Velt"}, ["Velt", None], [["Velt"]], pd.DataFrame({"a": ["b"]})]
)
def test_a_non_string_is_refused(extract, bad):
    with pytest.raises(TypeError, match="string"):
        extract(bad)


@pytest.mark.parametrize("option", [{"form": "quads"}, {"threshold": 2}, {"batch_size": 0}, {"treshold": 0}])
def test_a_bad_option_is_named(extract, option):
    with pytest.raises((ValueError, TypeError), match=next(iter(option))):
        extract("Velt makes pumps.", **option)


def test_options_on_the_constructor_and_the_call():
    strict = pipeline("open-information-extraction", threshold=1, batch_size=3, device="cpu", backend="torch")
    everything = strict(TEXTS[2], threshold=0, device="cpu")
    assert strict(TEXTS[2]) == [record for record in everything if record["score"] == 1] != everything
    assert {record["sentence"] for record in strict(TEXTS[2], threshold=0, split_sentences=False)} == {TEXTS[2]}


def test_batches_are_sorted_by_length_across_inputs(monkeypatch):
    extract = pipeline("open-information-extraction", backend="torch")
    lengths, read = [], extract.model.read
    monkeypatch.setattr(extract.model, "read", lambda ps, _: lengths.append([len(p.words) for p in ps]) or read(ps, _))
    extract(["It rains", "It rains on the town all day"] * 2, batch_size=2)
    assert lengths == [[2, 2], [7, 7]]


def test_an_over_long_sentence_is_read_to_its_end(extract):
    text = "the river feeds the lake; " * 131 + "Velt makes pumps."
    records = extract(text)
    assert records[-1]["offsets"]["sentence"][1] == len(text)
    assert slots(records)[-1] == ("Velt", "makes", "pumps")
    assert max(len(record["sentence"]) for record in records) < 1200


def test_a_document_longer_than_a_window_keeps_its_order(extract):
    records = extract(" ".join(f"Velt sold {number} pumps." for number in range(2, 1200)))
    assert [record["object"] for record in records] == [f"{number} pumps" for number in range(2, 1200)]


PROSE = st.sampled_from(
    [
        "Velt",
        "sold",
        "the pumps",
        "did not",
        "said",
        "if",
        "Ana’s",
        "café",
        "is",
        "and",
        "in",
        "who",
        ",",
        ".",
        "?",
        '"',
        "“",
        "”",
        "\n",
        "\n\n",
        "- ",
        "(",
        "🚀",
    ]
)
ANY_CHARACTER = st.characters(exclude_categories=())  # with lone surrogates


@settings(max_examples=800, deadline=None, derandomize=True, database=None)
@given(
    st.text(ANY_CHARACTER) | st.lists(PROSE | PROSE | st.text(ANY_CHARACTER, max_size=3), max_size=40).map(" ".join),
    st.booleans(),
    st.sampled_from(["tuples", "triples"]),
)
def test_offsets_slice_any_text_to_the_slots(extract, text, split, form):
    records = extract(text, threshold=0, split_sentences=split, form=form)
    added = [*ADDED_WORDS, *PLURAL_VERBS.values()]
    templates = [*added, *(f"{words} … in" for words in added)]
    assert json.loads(json.dumps(records)) == records or any("\ud800" <= c <= "\udfff" for c in text)
    for record in records:
        offsets = record["offsets"]
        assert text[slice(*offsets["sentence"])] == record["sentence"]
        assert record["subject"] == slot_text(text, offsets["subject"]) != ""
        assert record["object"] == slot_text(text, offsets["object"])
        assert record["arguments"] == [slot_text(text, pieces) for pieces in offsets["arguments"]]
        assert (record["context"] or "") == slot_text(text, offsets["context"])
        assert record["relation"] in [with_added_words(w, slot_text(text, offsets["relation"])) for w in templates]
        assert (record["context"] is None) == (record["context_type"] is None)
        assert 0 <= record["score"] <= 1
