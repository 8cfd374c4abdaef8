"""`form="triples"`: each kind through the default model, and the rules on statements that are given."""

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from modeling_oie.configuration_anchor import ADDED_WORDS
from modeling_oie.decoding import group_words
from modeling_oie.distributing import MAX_READINGS
from modeling_oie.forms import records_of
from modeling_oie.mending import mended
from modeling_oie.record import slot_text
from modeling_oie.statements import Coordination, Reading, Statement
from tests.helpers import slots, statement

KINDS = {
    "further arguments": {
        "Velt built a depot in Malmö on Tuesday.": "Velt|built|a depot; Velt|built a depot in|Malmö; "
        "Velt|built a depot on|Tuesday",
        "Petra Holm was born in Geneva in 1950.": "Petra Holm|was born in|Geneva; Petra Holm|was born in|1950",
        "The bank linked the loan to a new guarantee.": "The bank|linked the loan to|a new guarantee",
        "The roof collapsed.": "The roof|collapsed|",
    },
    "lists": {
        "Ravi and Mei studied law and Greek.": "Ravi|studied|law; Mei|studied|law; Ravi|studied|"
        "Greek; Mei|studied|Greek",
        "Holm wrote and directed the series.": "Holm|wrote|the series; Holm|directed|the series",
        "The shop sells red and white wines.": "The shop|sells|red wines; The shop|sells|white wines",
    },
    "lists that stay whole": {
        "Ana and Luis are old friends.": "Ana and Luis|are|old friends",
        "The ferry operates between Dover and Calais.": "The ferry|operates between|Dover and Calais",
        "Bronze is an alloy of copper and tin.": "Bronze|is|an alloy of copper and tin",
        "Hall and Moss sells paint.": "Hall and Moss|sells|paint",
        "She speaks French or Italian.": "She|speaks|French or Italian",
    },
    "what arguments shed and keep": {
        "We met a farmer who breeds horses.": "We|met|a farmer; a farmer|breeds|horses",
        "The former minister owns 23% of the firm.": "The former minister|owns|23% of the firm",
        "Most germs that enter the gut are killed.": "Most germs that enter the gut|are killed|",
        "Few voters trust the mayor.": "Few voters|trust|the mayor",
    },
    "nouns": {
        "Jon Aske, a Norwegian pilot, flew the route.": "Jon Aske|is|a Norwegian pilot; Jon Aske|flew|the route",
        "Nordia chairman Inga Moe resigned.": "Inga Moe|is chairman of|Nordia; Inga Moe|resigned|",
        "Nordia's factory employs 300 people.": "Nordia|has|factory; Nordia's factory|employs|300 people",
        "The farm grows crops such as maize.": "The farm|grows|crops; crops|include|maize",
        "The World Trade Council (WTC) agreed.": "The World Trade Council|is|WTC; The World Trade Council|agreed|",
    },
    "text as people write it": {
        "velt hired three engineers": "velt|hired|three engineers",
        "Nordia Opens Second Plant": "Nordia|Opens|Second Plant",
        "The enzyme cleaves DNA [3, 7-9].": "The enzyme|cleaves|DNA",
        "The firm registers .org names.": "The firm|registers|.org names",
        "Yahoo! bought the startup.": "Yahoo!|bought|the startup",
        "Terms and Conditions": "",
    },
}


@pytest.mark.parametrize(("text", "expected"), [case for cases in KINDS.values() for case in cases.items()])
def test_kinds(extract, text, expected):
    records = extract(text, form="triples")
    assert sorted(map("|".join, slots(records))) == sorted(filter(None, expected.split("; ")))
    assert not any(record["negated"] or record["modal"] or record["context"] for record in records)


@pytest.mark.parametrize(
    ("text", "objects"),
    [
        ("Velt did not pay its staff in 2020.", ["2020"]),
        ("The minister did not visit Peru or Chile.", ["Peru", "Chile"]),
        ("The minister did not visit Peru and Chile.", ["Peru and Chile"]),
        ("None of the samples contained lead.", ["lead"]),
        ("The board refused to approve the budget.", ["the budget"]),
        ("Under no circumstances will the seller be responsible for delays.", ["delays"]),
    ],
)
def test_a_denial_is_split_only_where_it_holds_of_each_part(extract, text, objects):
    assert [(record["object"], record["negated"]) for record in extract(text, form="triples")] == [
        (one, True) for one in objects
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Critics believe that Velt sold pumps and valves in Peru.", "attribution"),
        ("If the law passes, Velt sells pumps and valves in Peru.", "condition"),
        ("Has Velt sold pumps and valves in Peru?", "question"),
        ("How Velt sold pumps and valves in Peru", "question"),
    ],
)
def test_context_carries_to_every_triple(extract, text, kind):
    records = [record for record in extract(text, form="triples", threshold=0) if record["subject"] == "Velt"]
    assert len(records) > 1
    assert {record["context_type"] for record in records} == {kind}


def test_tokenised_and_natural_spellings_give_the_same_facts(extract):
    natural = "Hart's firm (a small one) didn’t sell “the old mill” or the barn."
    tokenised = "Hart 's firm -LRB- a small one -RRB- did n't sell `` the old mill '' or the barn ."
    first, second = (
        [[*filter(str.isalpha, "|".join(one))] for one in slots(extract(text, form="triples"))]
        for text in (natural, tokenised)
    )
    assert first == second != []


def given(encoder, text, *statements, lists=()):
    (piece,) = encoder.pieces(text)
    return records_of(text, piece, Reading([Statement(*one, 1.0) for one in statements], list(lists)), "triples")


def test_past_the_cap_a_list_stays_whole(encoder):
    subjects, objects = [[at] for at in range(0, 12, 2)], [[at] for at in range(12, 24, 2)]
    likes = ([*range(11)], [11], [*range(12, 23)], [], [], "", 11)
    lists = Coordination(9, subjects), Coordination(21, objects)
    records = given(encoder, "a , b , c , d , e and f like g , h , i , j , k and l", likes, lists=lists)
    assert MAX_READINGS < 6 * 6
    assert slots(records) == [(subject, "like", "g , h , i , j , k and l") for subject in "abcdef"]


def test_a_clause_that_restricts_stays_and_a_month_is_no_modal(encoder):
    rule, clause = ([0, 1, 2], [3], [4], [], [], "", 3), ([0], [2], [], [], [], "", 2)
    records = given(encoder, "Students who cheat lose marks", rule, clause)
    assert slots(records) == [("Students who cheat", "lose", "marks")]
    assert ("Students", "cheated", "") in slots(given(encoder, "Students who cheated lost marks", rule, clause))
    records = given(encoder, "Ana chose May for us", ([0], [1], [2], [[3, 4]], [], "", 1))
    assert [(record["relation"], record["modal"]) for record in records] == [("chose", False), ("chose May for", False)]


def test_where_implies_its_preposition(encoder):
    records = given(encoder, "Oslo , where she sold hats", ([3], [4], [5], [[0]], [], "", 4))
    assert slots(records) == [("she", "sold", "hats"), ("she", "sold hats in", "Oslo")]


@pytest.mark.parametrize(
    ("text", "tagged", "expected"),
    [
        (
            "Ana left Oslo to join the navy",
            "Ana | left | Oslo | to join the navy",
            "left|Oslo; left Oslo to join|the navy",
        ),
        ("Ana gave farmers a map", "Ana | gave | a map | farmers", "gave farmers|a map"),
        ("At least Ana sold hats quickly", "Ana | sold | hats | At least | quickly", "sold|hats"),
        ("Ana sang loudly", "Ana | sang | | loudly", "sang|loudly"),
        ("Ana lives north of Oslo", "Ana | lives | | north of Oslo", "lives north of|Oslo"),
        ("Ana accused Ivo of theft", "Ana | accused | Ivo | of theft", "accused Ivo of|theft"),
        ("Ana allowed us to see the map", "Ana | allowed | us to see the map", "allowed us to see|the map"),
        ("Ana declared him king", "Ana | declared | him king", "declared him|king"),
        ("Ana left in response to threats", "Ana | left in | response to threats", "left in response to|threats"),
        ("Ana is about 60", "Ana | is | about 60", "is|about 60"),
        ("Ana lives mostly in Oslo", "Ana | lives in | Oslo | mostly", "lives mostly in|Oslo"),
        ("Ana sells hats only", "Ana | sells | hats | only", "sells|hats only"),
        ("Ana was seen by", "Ana | was seen by |", ""),
        ("Ana gave birth to twins", "Ana | gave | birth | to twins", "gave birth to|twins"),
    ],
)
def test_what_joins_the_relation(encoder, text, tagged, expected):
    records = given(encoder, text, statement(text, tagged)[:-1])
    assert "; ".join(f"{record['relation']}|{record['object']}" for record in records) == expected


def test_a_list_gets_back_the_members_that_the_model_missed(encoder):
    text = "Ana , Ivo and Rui sing"
    records = given(
        encoder, text, statement(text, "Ana , Ivo and Rui | sing |")[:-1], lists=[Coordination(3, [[2], [4]])]
    )
    assert [record["subject"] for record in records] == ["Ana", "Ivo", "Rui"]


def test_a_member_keeps_no_lone_quotation_mark(encoder):
    sings, members = ([0], [1], [*range(2, 8)], [], [], "", 1), Coordination(4, [[2], [6]])
    records = given(encoder, 'Ana sings Oslo " and " Lima "', sings, lists=[members])
    assert [record["object"] for record in records] == ["Oslo", "Lima"]


def test_a_member_of_a_list_is_no_apposition(encoder):
    text = "pumps , valves and pipes"
    apposition = statement(text, "pumps | | valves", "are")[:-1]
    assert slots(given(encoder, text, apposition)) == [("pumps", "are", "valves")]
    assert given(encoder, text, apposition, lists=[Coordination(3, [[0], [2], [4]])]) == []


def test_a_reported_clause_stays_out_of_the_relation(encoder):
    text = "On Monday Ana said pumps leak"
    report, clause = (statement(text, one)[:-1] for one in ("Ana | said | pumps leak | On Monday", "pumps | leak |"))
    assert slots(given(encoder, text, report, clause))[:2] == [
        ("Ana", "said", "pumps leak"),
        ("Ana", "said On", "Monday"),
    ]


WORDS = (
    'the a Ana pumps is allowed said gave not only to in of by about and or , " who which where whose them 1990 using'
)


def random_statement(words, random):
    tags = [random.randrange(6)]
    for _ in words[1:]:
        tags.append(tags[-1] if random.random() < 0.5 else random.randrange(6))
    (_, subject, relation, object_, _, context), arguments = group_words(
        words, tags, [random.random() < 0.3] * len(tags)
    )
    added = random.choice(ADDED_WORDS[1:]) if not relation or random.random() < 0.2 else ""
    if subject and (relation or object_):
        yield Statement(subject, relation, object_, arguments, context, added, random.randrange(len(words)), 0.9)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@for_any(st.randoms(use_true_random=True))
def test_any_tags_give_well_formed_triples(encoder, random):
    text = " ".join(random.choices(WORDS.split(), k=random.randint(3, 14)))
    (piece,) = encoder.pieces(text)
    statements = mended([one for _ in range(4) for one in random_statement(piece.words, random)], piece.words)
    at = random.randint(1, len(piece.words) - 2)
    lists = [Coordination(at, [[*range(random.randrange(at), at)], [at + 1]])]
    for record in records_of(text, piece, Reading(statements, lists), "triples"):
        assert record["subject"] == slot_text(text, record["offsets"]["subject"]) != ""
        assert record["object"] == slot_text(text, record["offsets"]["object"])
        assert record["relation"]
        assert not record["arguments"]
