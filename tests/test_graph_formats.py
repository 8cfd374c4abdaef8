"""Each format, read back by its own library."""

import csv
import json
import shutil

import networkx as nx
import pytest
import rdflib
from playwright.sync_api import expect, sync_playwright

from modeling_oie import build_graph, write_graph
from modeling_oie.graph.documents import read_records
from tests.helpers import oie

TEXT = "Anna Kvale founded Nordia. Nordia makes pumps. Nordia did not buy Velt."
NASTY = '=HYPERLINK("x") </script><img src=x onerror="window.ran=1"> & \\ """ \'\n/*GRAPH*/'


@pytest.fixture(scope="module")
def graph(extract):
    records = extract(TEXT, form="triples")
    records[1] |= {"object": NASTY.lower(), "relation": NASTY, "sentence": NASTY + "\x1b"}
    return build_graph(records, qualified=True)


def written(graph, path):
    write_graph(graph, path)
    return path


def test_graphml_and_json(graph, tmp_path):
    content = json.loads(written(graph, tmp_path / "g.json").read_bytes())
    assert nx.utils.graphs_equal(nx.node_link_graph(content, source="from", target="to"), graph)
    read = nx.read_graphml(written(graph, tmp_path / "g.graphml"), force_multigraph=True)
    assert dict(read.nodes(data="label")) == dict(graph.nodes(data="label"))
    for name in ("relation", "asserted", "negated", "score"):
        assert list(read.edges(data=name)) == list(graph.edges(data=name))
    assert [json.loads(one) for *_, one in read.edges(data="offsets")] == [
        one for *_, one in graph.edges(data="offsets")
    ]


def test_turtle_answers_sparql_and_asserts_only_plain_facts(graph, tmp_path):
    read = rdflib.Graph().parse(written(graph, tmp_path / "g.ttl"))

    def answers(pattern):
        prefixes = "PREFIX rel: <urn:oie:relation:> PREFIX oie: <urn:oie:>"
        return {row[0].toPython() for row in read.query(f"{prefixes} SELECT ?x WHERE {{ {pattern} }}")}

    assert answers('?who rel:found [ rdfs:label "Nordia" ] ; rdfs:label ?x') == {"Anna Kvale"}
    assert answers('?x ?relation [ rdfs:label "Velt" ] FILTER(?relation != rdf:object)') == set()
    assert answers("?s oie:negated true ; oie:relation ?x") == {"did not buy"}
    assert NASTY in answers("?s oie:relation ?x")


def test_neo4j_files_hold_no_formula(graph, tmp_path):
    written(graph, tmp_path / "g.csv")
    edges, nodes = (
        list(csv.DictReader((tmp_path / name).read_text(encoding="utf-8").splitlines(keepends=True)))
        for name in ("g.csv", "g.nodes.csv")
    )
    assert {edge[end] for edge in edges for end in (":START_ID", ":END_ID")} == {node["id:ID"] for node in nodes}
    assert [(edge[":TYPE"], edge["asserted:boolean"]) for edge in edges][::2] == [
        ("FOUND", "true"),
        ("QUALIFIED", "false"),
    ]
    assert edges[1]["relation"] == f"'{NASTY}"
    assert not any(cell.startswith("=") for row in edges + nodes for cell in row.values())


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_page_works_offline_on_a_large_graph(graph, tmp_path):
    large, (*_, edge) = graph.copy(), next(iter(graph.edges(data=True)))
    large.add_nodes_from(
        (number, {"label": f"part {number}", "kind": "phrase", "aliases": []}) for number in range(20_000)
    )
    large.add_edges_from((0, number, edge) for number in range(1, 20_000))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, errors = browser.new_context(offline=True).new_page(), []
        page.on("pageerror", errors.append)
        page.goto(written(large, tmp_path / "g.html").as_uri())
        expect(page.locator(".node")).to_have_count(32)
        expect(page.locator("#facts li")).to_have_count(100)
        page.get_by_label("Search").fill("nordia")
        page.get_by_label("Search").press("Enter")
        expect(page.locator("#facts li")).to_have_count(3)
        expect(page.locator("#facts")).to_contain_text("</script><img")
        expect(page.locator(".qualified")).to_have_count(1)
        page.locator("#facts").get_by_role("button", name="Velt").click()
        expect(page.locator("#title")).to_have_text("Velt")
        assert (page.locator("img").count(), page.evaluate("window.ran"), errors) == (0, None, [])


@pytest.mark.parametrize("facts", ["facts.jsonl", "facts.parquet"])
def test_the_command(capsys, tmp_path, monkeypatch, facts):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text(TEXT)
    (tmp_path / "aliases.csv").write_text("alias;name\r\nNordia;Nordia, the firm\r\n", encoding="utf-8-sig")
    oie(capsys, "extract", "in.txt", "--form", "triples", "-o", facts)
    oie(capsys, "graph", facts, "-o", "g.graphml", "--aliases", "aliases.csv")
    read = nx.read_graphml("g.graphml")
    assert [label for _, label in read.nodes(data="label")] == ["Anna Kvale", "Nordia, the firm", "pumps"]
    assert {source for *_, source in read.edges(data="source")} == {"in.txt"}
    with pytest.raises(SystemExit, match="--overwrite"):
        oie(capsys, "graph", facts, "-o", "g.graphml")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda line: line.replace(b"Kvale", b"Kv\xe5le"), "line 1: not UTF-8"),
        (lambda line: line.replace(b'"offsets"', b'"spans"'), "line 1: it has no 'offsets'"),
        (lambda line: line[:-9], "line 1: not one JSON object"),
    ],
)
def test_a_damaged_file_is_named_with_its_line(extract, tmp_path, change, message):
    (tmp_path / "facts.jsonl").write_bytes(change(json.dumps(extract(TEXT)[0]).encode()))
    with pytest.raises(ValueError, match=message):
        list(read_records(tmp_path / "facts.jsonl"))
