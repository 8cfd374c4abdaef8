"""The repairs that the default model's statements get, on statements that are given."""

import pytest

from modeling_oie.configuration_anchor import ADDED_WORDS
from modeling_oie.datasets_scripts.user_data import checked_rows
from modeling_oie.mending import mended
from modeling_oie.train_scripts.examples import make_examples
from tests.helpers import found, statement


def mend(sentence, *statements):
    words = sentence.split()
    return [
        "|".join(" ".join(words[index] for index in slot) for slot in (*one[:3], one.context))
        for one in mended(statements, words)
    ]


def test_a_reported_clause_gets_the_context_that_its_own_tags_lack():
    text = "Police allege Hart forged bills"
    clause = statement(text, "Hart | forged | bills")
    report = statement(text, "Police | allege | Hart forged bills")
    assert mend(text, report, clause)[1] == "Hart|forged|bills|Police allege"
    assert mend(text, report._replace(score=0.1), clause)[1] == "Hart|forged|bills|"


def test_a_relative_clause_is_no_report():
    text = "We met farmers who breed horses"
    outer, inner = statement(text, "We | met | farmers who breed horses"), statement(text, "farmers | breed | horses")
    assert mend(text, outer, inner)[1] == "farmers|breed|horses|"


def test_the_clause_of_a_condition_is_no_plain_fact():
    text = "It rings if tanks leak"
    outer = statement(text, "It | rings |", context="if tanks leak")
    assert mend(text, outer, statement(text, "tanks | leak |"))[1] == "tanks|leak||if"


@pytest.mark.parametrize(("verb", "subject"), [("is", "Hart"), ("never was", "a pilot"), ("met", "a pilot")])
def test_a_clause_on_what_someone_is_speaks_of_them(verb, subject):
    text = f"Hart {verb} a pilot who flew jets"
    outer, inner = statement(text, f"Hart | {verb} | a pilot who flew jets"), statement(text, "a pilot | flew | jets")
    assert mend(text, outer, inner)[1] == f"{subject}|flew|jets|"


@pytest.mark.parametrize(
    ("subject", "added", "agreed"),
    [
        ("they", "was", "were"),
        ("the farmers", "has", "have"),
        ("a team of cooks", "are", "is"),
        ("the lakes of Peru", "is", "are"),
        ("Mars", "is", "is"),
        ("the species", "is", "is"),
        ("physics", "is", "is"),
    ],
)
def test_added_words_agree_with_the_subject(subject, added, agreed):
    text = f"{subject} seen here"
    (one,) = mended([statement(text, f"{subject} | seen | here", added)], text.split())
    assert one.added_words == agreed


@pytest.mark.parametrize(
    ("text", "tagged", "expected"),
    [
        ("the house in which she lives", "she | in lives | the house", ["she|lives in|the house|"]),
        ("We sell rye and", "We | sell | rye and", ["We|sell|rye|"]),
        ("a dam which leaks", "which | leaks |", []),
        ('We saw " Night Train', 'We | saw | " Night Train', ["We|saw|Night Train|"]),
    ],
)
def test_stray_words(text, tagged, expected):
    assert mend(text, statement(text, tagged)) == expected


def test_an_agreeing_verb_can_be_trained_on(encoder):
    rows = checked_rows([("", {"sentence": "the farmers' barn", "tuples": [found("the farmers", "have", "barn")]})])
    (example,), _ = make_examples(rows, encoder, ADDED_WORDS)
    assert [one.added_words for one in example.statements] == ["has"]
