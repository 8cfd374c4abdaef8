"""What the LangChain and LlamaIndex adapters share."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from modeling_oie.extraction import by_text
from modeling_oie.graph.building import Linker, build_graph
from modeling_oie.graph.formats import flat_edges
from modeling_oie.runtime.extractor import load_extractor


class PropertyGraph(NamedTuple):
    nodes: dict[str, dict[str, Any]]  # by id
    edges: list[tuple[str, str, str, dict[str, Any]]]  # start, type, end, properties


class GraphMaker:
    def __init__(self, aliases: Mapping[str, str] | None = None, linker: Linker | None = None, **settings: Any) -> None:
        """`settings` are `model`, `threshold` and `device`."""
        self.aliases, self.linker, self._extractor = aliases, linker, load_extractor(form="triples", **settings)

    def graphs(self, texts: Sequence[str]) -> Iterator[PropertyGraph]:
        """These frameworks merge nodes by id. So a name is its own id, and other ids carry their text's hash."""
        for text, records in zip(texts, by_text(self._extractor(texts)), strict=True):
            graph = build_graph(records, aliases=self.aliases, linker=self.linker)
            mark = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
            ids = {
                node: values["label"] if values["shared"] else f"{values['label']} ({mark}-{node})"
                for node, values in graph.nodes.items()
            }
            yield PropertyGraph(
                {ids[node]: {"label": values["label"], "kind": values["kind"]} for node, values in graph.nodes.items()},
                [(ids[start], edge["relation_key"].upper(), ids[end], edge) for start, end, edge in flat_edges(graph)],
            )
