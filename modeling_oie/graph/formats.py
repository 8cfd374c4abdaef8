"""Write a graph for other tools. In every format, users' text stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import networkx as nx

from modeling_oie.graph.page import graph_page

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NEO4J_TYPES = {"score": ":float", "negated": ":boolean", "modal": ":boolean", "asserted": ":boolean"}
_EDGE_FIELDS = (
    *("subject", "relation", "object", "relation_key", "time", "place", "statement", "asserted", "negated", "modal"),
    *("context", "context_type", "score", "sentence", "source", "document", "offsets", "antecedents"),
)
_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _flat(values: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """Nested values become JSON, and empty ones are left out."""
    present = ((name, value) for name in names if (value := values.get(name)) not in (None, [], {}))
    return {name: _json(value) if isinstance(value, list | dict) else value for name, value in present}


def _nodes(graph: nx.MultiDiGraph) -> Iterator[tuple[str, dict[str, Any]]]:
    return ((node, _flat(values, ("label", "kind", "aliases"))) for node, values in graph.nodes(data=True))


def flat_edges(graph: nx.MultiDiGraph) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for start, end, values in graph.edges(data=True):
        flat = _flat(values, _EDGE_FIELDS)
        yield start, end, flat | {"document": str(flat["document"])} if "document" in flat else flat


def _graphml(graph: nx.MultiDiGraph, path: Path) -> None:
    def legal(values: dict[str, Any]) -> dict[str, Any]:
        return {name: _NOT_XML.sub("\ufffd", value) if type(value) is str else value for name, value in values.items()}

    flat = nx.MultiDiGraph()
    flat.add_nodes_from((node, legal(values)) for node, values in _nodes(graph))
    flat.add_edges_from((*ends, f"e{at}", legal(values)) for at, (*ends, values) in enumerate(flat_edges(graph)))
    nx.write_graphml(flat, path, prettyprint=False, named_key_ids=True)


def _turtle(graph: nx.MultiDiGraph, path: Path) -> None:
    """Each edge is an `rdf:Statement` with its details. Only an asserted one is a triple too."""

    def properties(values: dict[str, Any]) -> str:
        return "".join(
            [f"; oie:{name} {_json(value)} " for name, value in values.items()]
        )  # JSON's literals are Turtle's

    with path.open("w", encoding="utf-8", errors="replace") as file:
        file.write(
            "@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .\n"
            "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
            "@prefix oie: <urn:oie:> .\n@prefix rel: <urn:oie:relation:> .\n@prefix : <#> .\n"
        )
        for node, values in _nodes(graph):
            file.write(f":{node} rdfs:label {_json(values.pop('label'))} {properties(values)}.\n")
        for at, (start, end, values) in enumerate(flat_edges(graph)):
            relation = f"rel:{quote(values['relation_key'], errors='replace')}"
            if values["asserted"]:
                file.write(f":{start} {relation} :{end} .\n")
            ends = f"rdf:subject :{start} ; rdf:predicate {relation} ; rdf:object :{end}"
            file.write(f":e{at} a rdf:Statement ; {ends} {properties(values)}.\n")


def nodes_file(path: Path) -> Path:
    return path.with_suffix(".nodes.csv")


def _neo4j(graph: nx.MultiDiGraph, path: Path) -> None:
    def write(file: Path, header: list[str], rows: Iterator[list[Any]]) -> None:
        with file.open("w", encoding="utf-8", errors="replace", newline="") as stream:
            csv.writer(stream).writerows([header, *(list(map(_cell, row)) for row in rows)])

    def kind(edge: dict[str, Any]) -> str:
        return edge["relation_key"].upper() if edge["asserted"] else "QUALIFIED"

    nodes = ([node, one["label"], one["kind"], one.get("aliases"), "Entity"] for node, one in _nodes(graph))
    write(nodes_file(path), ["id:ID", "label", "kind", "aliases", ":LABEL"], nodes)
    edges = ([start, end, kind(edge), *map(edge.get, _EDGE_FIELDS)] for start, end, edge in flat_edges(graph))
    write(path, [":START_ID", ":END_ID", ":TYPE", *(name + _NEO4J_TYPES.get(name, "") for name in _EDGE_FIELDS)], edges)


def _cell(value: Any) -> Any:
    if isinstance(value, str):  # a spreadsheet would run it as a formula
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return str(value).lower() if isinstance(value, bool) else value


def _node_link(graph: nx.MultiDiGraph, path: Path) -> None:
    # An edge's own `source` is its file, so its ends need other names.
    path.write_text(json.dumps(nx.node_link_data(graph, source="from", target="to")), encoding="utf-8")


def _html(graph: nx.MultiDiGraph, path: Path) -> None:
    path.write_text(graph_page(graph), encoding="utf-8")


WRITERS: dict[str, Callable[[nx.MultiDiGraph, Path], None]] = {
    ".html": _html,
    ".graphml": _graphml,
    ".ttl": _turtle,
    ".csv": _neo4j,
    ".json": _node_link,
}


def check_format(path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise ValueError(f"{path}: a graph's file name ends in one of {', '.join(WRITERS)}.")


def write_graph(graph: nx.MultiDiGraph, path: str | Path) -> None:
    """In the format that the name's ending stands for. The files appear only when they are whole."""
    check_format(path := Path(path))
    with TemporaryDirectory(prefix=".", dir=path.parent) as staging:
        WRITERS[path.suffix.lower()](graph, Path(staging, path.name))
        for file in Path(staging).iterdir():
            file.replace(path.with_name(file.name))
