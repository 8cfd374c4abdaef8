"""Write a graph for other tools. In every format, users' text stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote
from xml.sax.saxutils import escape

import networkx as nx

from modeling_oie.graph.page import graph_page

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TYPES = {"score": "double", "negated": "boolean", "modal": "boolean", "asserted": "boolean"}
_NESTED = ("aliases", "offsets", "antecedents")
_NODE_FIELDS = ("label", "kind", "aliases")
_EDGE_FIELDS = (
    *("subject", "relation", "object", "relation_key", "time", "place", "statement", "asserted", "negated", "modal"),
    *("context", "context_type", "score", "sentence", "source", "document", "offsets", "antecedents"),
)
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _flat(values: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """Nested values become JSON, and empty ones are left out."""
    flat = {name: value for name in names if (value := values.get(name)) is not None}
    for name in _NESTED:
        if nested := flat.pop(name, None):
            flat[name] = _encode(nested)
    return flat


def _json(value: Any) -> str:
    """The encoder is slow to start on anything but a string."""
    return _encode(value) if type(value) is str else str(value).lower()


def _nodes(graph: nx.MultiDiGraph) -> Iterator[tuple[str, dict[str, Any]]]:
    return ((node, _flat(values, _NODE_FIELDS)) for node, values in graph.nodes(data=True))


def flat_edges(graph: nx.MultiDiGraph) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for start, end, values in graph.edges(data=True):
        flat = _flat(values, _EDGE_FIELDS)
        if "document" in flat:
            flat["document"] = str(flat["document"])
        yield start, end, flat


def _graphml(graph: nx.MultiDiGraph, path: Path) -> None:
    """NetworkX's writer holds the whole document in memory, and takes longer than building the graph."""

    def fields(values: dict[str, Any]) -> str:
        texts = ((name, escape(value) if type(value) is str else _json(value)) for name, value in values.items())
        content = "".join([f'<data key="{name}">{text}</data>' for name, text in texts])
        return content if content.isprintable() else _NOT_XML.sub("\ufffd", content).replace("\r", "&#13;")

    with path.open("w", encoding="utf-8", newline="") as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for kind, name in [*product(["node"], _NODE_FIELDS), *product(["edge"], _EDGE_FIELDS)]:
            file.write(f'<key id="{name}" for="{kind}" attr.name="{name}" attr.type="{_TYPES.get(name, "string")}"/>\n')
        file.write('<graph edgedefault="directed">\n')
        file.writelines(f'<node id="{node}">{fields(values)}</node>\n' for node, values in _nodes(graph))
        for at, (start, end, values) in enumerate(flat_edges(graph)):
            file.write(f'<edge id="e{at}" source="{start}" target="{end}">{fields(values)}</edge>\n')
        file.write("</graph>\n</graphml>\n")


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
            csv.writer(stream).writerows(chain([header], (map(_cell, row) for row in rows)))

    def kind(edge: dict[str, Any]) -> str:
        return edge["relation_key"].upper() if edge["asserted"] else "QUALIFIED"

    nodes = ([node, one["label"], one["kind"], one.get("aliases"), "Entity"] for node, one in _nodes(graph))
    write(nodes_file(path), ["id:ID", "label", "kind", "aliases", ":LABEL"], nodes)
    edges = ([start, end, kind(edge), *map(edge.get, _EDGE_FIELDS)] for start, end, edge in flat_edges(graph))
    write(
        path,
        [
            ":START_ID",
            ":END_ID",
            ":TYPE",
            *(f"{name}:{_TYPES[name]}" if name in _TYPES else name for name in _EDGE_FIELDS),
        ],
        edges,
    )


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
