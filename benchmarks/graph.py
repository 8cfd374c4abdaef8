"""Measure pronouns on GUM's test documents, and paths and wrong merges on Re-DocRED dev."""

import re
from collections import defaultdict
from typing import Any

import networkx as nx

from modeling_oie import build_graph
from modeling_oie.datasets_scripts.coreference import MarkedDocument, re_docred
from modeling_oie.extraction import by_text
from modeling_oie.graph.entities import PRONOUNS
from modeling_oie.graph.pronouns import shipped_chooser
from modeling_oie.runtime.extractor import load_extractor
from modeling_oie.train_scripts.pronoun_weights import decisions, extracted, precision_and_share


def pronouns() -> None:
    documents = extracted("test")
    made = decisions(documents, shipped_chooser())
    groups = {"All": made, "Whole arguments": [one for one in made if one[0].role != "possessor"]}
    for name in ("he she", "it", "they"):
        groups[name] = [one for one in made if PRONOUNS[one[0].text.lower()] in name.split()]
    for name, some in groups.items():
        print("{}: {} pronouns, precision {:.3f} on {:.3f} of them".format(name, len(some), *precision_and_share(some)))
    in_text = sum(word.lower() in PRONOUNS for document, _ in documents for word in re.findall(r"\w+", document.text))
    print(f"The {len(documents)} texts have {in_text}, counting those outside every triple's subject and object")


def by_spelling(records: list[Any]) -> nx.MultiDiGraph:
    graph = nx.MultiDiGraph()
    for record in filter(lambda record: record["object"], records):
        ends = record["subject"].lower(), record["object"].lower()
        graph.edges[*ends, graph.add_edge(*ends)].update(record)
    return graph


def entity_of(pieces: list[list[int]], document: MarkedDocument) -> str | None:
    """An argument stands for the gold entity whose mention it is, give or take "the" and a final stop."""
    start, end = pieces[0][0], pieces[-1][1]
    has_article, follows_article = (document.text[at : at + 4].lower() == "the " for at in (start, start - 4))
    starts = start, start + 4 * has_article, start - 4 * follows_article
    spans = ((first, last) for first in starts for last in (end, end + 1, end - 1))
    return next((document.mentions[span] for span in spans if span in document.mentions), None)


def judged(graph: nx.MultiDiGraph, document: MarkedDocument) -> tuple[int, int, int]:
    """Pairs within two edges; nodes with several mentions of gold entities; and those among them that mix two."""
    mentions: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for *ends, edge in graph.edges(data=True):
        for node, slot in zip(ends, ("subject", "object"), strict=True):
            if (pieces := edge["offsets"][slot]) and (entity := entity_of(pieces, document)):
                mentions[node].add((entity, str(pieces)))
    nodes = defaultdict(set)
    for node, found in mentions.items():
        for entity, _ in found:
            nodes[entity].add(node)
    links = nx.Graph(graph.edges())
    near = {entity: {one for node in own for one in (node, *links[node])} for entity, own in nodes.items()}
    joined = sum(not near.get(first, set()).isdisjoint(near.get(second, ())) for first, second in document.related)
    merged = [{entity for entity, _ in found} for found in mentions.values() if len(found) > 1]
    return joined, len(merged), sum(len(entities) > 1 for entities in merged)


def paths() -> None:
    documents = list(re_docred())
    found = list(by_text(load_extractor(form="triples")(document.text for document in documents)))
    pairs = sum(len(document.related) for document in documents)
    for name, build in (("By spelling", by_spelling), ("oie graph", build_graph)):
        counts = [judged(build(records), document) for records, document in zip(found, documents, strict=True)]
        joined, merged, mixed = map(sum, zip(*counts, strict=True))
        print(
            f"{name}: {joined / pairs:.3f} of {pairs} pairs joined; {mixed / merged:.3f} of {merged} merged nodes mixed"
        )


if __name__ == "__main__":
    pronouns()
    paths()
