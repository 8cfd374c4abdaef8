"""The graph as one HTML page that needs no network."""

import json
from pathlib import Path

import networkx as nx

from modeling_oie.record import qualifier_note


def graph_page(graph: nx.MultiDiGraph) -> str:
    numbers = {node: number for number, node in enumerate(graph)}
    sentences: dict[tuple[str, str], int] = {}
    edges = []
    for start, end, edge in graph.edges(data=True):
        source = f"{edge.get('source') or ''} {edge.get('document') or ''}".strip()
        sentence = sentences.setdefault((edge["sentence"], source), len(sentences))
        edges.append(
            [numbers[start], numbers[end], edge["relation"], qualifier_note(edge), sentence, not edge["statement"]]
        )
    nodes = [[node["label"], node["kind"], node["aliases"]] for node in graph.nodes.values()]
    content = json.dumps({"nodes": nodes, "edges": edges, "sentences": list(sentences)}, separators=(",", ":"))
    folder = Path(__file__).parent
    page = (folder / "page.html").read_text(encoding="utf-8")
    page = page.replace("/*SCRIPT*/", (folder / "page.js").read_text(encoding="utf-8"))
    return page.replace("/*GRAPH*/", content.replace("<", "\\u003c"))
