"""Entities, pronouns and edges."""

import networkx as nx
import pytest

from modeling_oie import build_graph
from modeling_oie.graph.edges import relation_key


@pytest.fixture
def graph_of(extract):
    return lambda *texts, form="triples", **options: build_graph(extract(list(texts), form=form), **options)


def facts(graph):
    labels = nx.get_node_attributes(graph, "label")
    return [(labels[start], edge["relation"], labels[end]) for start, end, edge in graph.edges(data=True)]


def count(graph, label):
    return [one.lower() for _, one in graph.nodes(data="label")].count(label.lower())


def test_one_node_for_a_name_its_short_forms_and_its_acronym(graph_of):
    graph = graph_of(
        "Inga Moe founded Nordia Systems Inc. in Oslo. Dr. Moe hired a cook. Nordia sells pumps. "
        "The World Trade Council (WTC) met in Lima. The WTC praised Moe's early work."
    )
    assert {
        ("Inga Moe", "hired", "a cook"),
        ("Nordia Systems Inc.", "sells", "pumps"),
        ("World Trade Council", "praised", "Moe's early work"),
        ("Moe's early work", "mentions", "Inga Moe"),
    } <= set(facts(graph))


def test_a_short_form_that_could_be_two_things_is_neither(graph_of):
    graph = graph_of("Anna Moe hired Peter Moe. Moe bought a boat. Ships use the Panama Canal. Panama grows coffee.")
    assert len(graph_of("The Kiel Canal Company built the Kiel Canal.")) == 2
    assert {("Moe", "bought", "a boat"), ("Panama", "grows", "coffee")} <= set(facts(graph))


def test_a_name_comes_in_full_first_except_in_a_headline(graph_of):
    assert ("Kvale", "hired", "Lisa Kvale") in facts(graph_of("Kvale hired Lisa Kvale."))
    assert count(graph_of("Kvale buys Nordia\n\nLisa Kvale paid cash."), "Kvale") == 0


def test_a_language_is_not_its_nation(graph_of):
    assert count(graph_of("Anna Kvale sings in French. She married a French cook."), "French") == 2


def test_a_wife_is_not_her_husband(graph_of):
    graph = graph_of("Peter Moe owns a farm. Mr. Moe sells eggs. Mrs. Moe buys hay.")
    assert [subject for subject, _, _ in facts(graph)] == ["Peter Moe", "Peter Moe", "Mrs. Moe"]


def test_only_names_merge_across_documents(graph_of):
    text = "Nordia published the results. We visited Oslo. Kvale sold a boat. Dr. Tveit signed it. The Company paid."
    graph = graph_of(text, text, "Anna Kvale sings.")
    assert [count(graph, label) for label in ("Nordia", "Oslo")] == [1, 1]
    assert [count(graph, label) for label in ("the results", "We", "Kvale", "Tveit", "Company")] == [2] * 5


def test_aliases_and_a_linker(graph_of):
    texts = "Big Blue sells servers.", "IBM hired Kvale.", "Kvale sold a boat."
    graph = graph_of(*texts, aliases={"big blue": "IBM"}, linker=lambda name, _: "Q1" if name == "Kvale" else None)
    assert facts(graph) == [("IBM", "sells", "servers"), ("IBM", "hired", "Q1"), ("Q1", "sold", "a boat")]
    assert len(graph) == 4


def test_a_pronoun_is_resolved_with_both_offsets(graph_of):
    text = "Anna Kvale studied law. Peter Moe owns a farm. She founded Nordia."
    graph = graph_of(text)
    assert ("Anna Kvale", "founded", "Nordia") in facts(graph)
    (edge,) = (edge for *_, edge in graph.edges(data=True) if edge["relation"] == "founded")
    assert (text[slice(*edge["offsets"]["subject"][0])], text[slice(*edge["antecedents"]["subject"])]) == (
        "She",
        "Anna Kvale",
    )


def test_an_unresolved_pronoun_is_never_shared(graph_of):
    graph = graph_of("Peter Moe owns a farm. She sells eggs. She buys hay.", "She sings hymns.")
    assert count(graph, "She") == 3


@pytest.mark.parametrize("form", ["triples", "tuples"])
def test_the_triples_of_a_tuple_share_an_id_a_time_and_a_place(graph_of, form):
    graph = graph_of("Ana sold hats. Nordia opened a plant in Oslo in 2019.", form=form)
    other, *edges = (edge for *_, edge in graph.edges(data=True))
    assert [edge["relation_key"] for edge in edges] == ["open", "open_plant_in", "open_plant_in"]
    assert {(edge["statement"], edge["time"], edge["place"]) for edge in edges} == {("s2", "2019", "Oslo")}
    assert (other["statement"], other["time"]) == ("s1", None)
    assert edges[1]["offsets"]["object"] == [[40, 44]]


def test_qualified_statements_are_left_out_or_marked(graph_of):
    text = "Nordia did not sell pumps. Nordia may buy valves. According to Moe, Nordia owns ships. Nordia makes tiles."
    plain, marked = graph_of(text), graph_of(text, qualified=True)
    assert (facts(plain), plain.graph["left_out"]) == ([("Nordia", "makes", "tiles")], 3)
    assert [asserted for *_, asserted in marked.edges(data="asserted")] == [False, False, False, True]


def test_two_texts_with_one_name_stay_apart(extract):
    records = [record for text in ("We sold hats.", "We bought rye.") for record in extract(text)]
    assert count(build_graph(records), "We") == 2


@pytest.mark.parametrize(
    ("key", "wordings"),
    [
        ("acquire", ["acquired", "has also acquired", "is acquiring", "ACQUIRES"]),
        ("be_born_in", ["was born in", "were born In"]),
        ("be", ["is", "was", "has been"]),
        ("have", ["has", "had"]),
        ("be_member_of", ["is member of", "was a member of"]),
        ("not_supply", ["doesn’t supply", "did not supply"]),
    ],
)
def test_relation_keys(key, wordings):
    assert set(map(relation_key, wordings)) == {key}
