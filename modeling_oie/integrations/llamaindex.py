"""A stand-in for the LLM path extractors of LlamaIndex's `PropertyGraphIndex`."""

from collections.abc import Sequence
from typing import Any

from modeling_oie.extras import naming_extras
from modeling_oie.integrations.property_graph import GraphMaker

with naming_extras():
    from llama_index.core.bridge.pydantic import PrivateAttr
    from llama_index.core.graph_stores.types import KG_NODES_KEY, KG_RELATIONS_KEY, EntityNode, Relation
    from llama_index.core.schema import BaseNode, MetadataMode, TransformComponent


class OIEPathExtractor(TransformComponent):
    settings: str = ""  # LlamaIndex caches a transformation's results by its fields
    _maker: GraphMaker = PrivateAttr()

    def __init__(self, **settings: Any) -> None:
        super().__init__(**{"settings": repr(settings)})
        self._maker = GraphMaker(**settings)

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> Sequence[BaseNode]:
        texts = [node.get_content(MetadataMode.NONE) for node in nodes]
        for node, graph in zip(nodes, self._maker.graphs(texts), strict=True):
            known, related = (node.metadata.pop(key, []) for key in (KG_NODES_KEY, KG_RELATIONS_KEY))
            entities = {id_: EntityNode(name=id_, properties=dict(node.metadata)) for id_ in graph.nodes}
            related += [
                Relation(
                    label=kind,
                    source_id=entities[start].id,
                    target_id=entities[end].id,
                    properties=values | node.metadata,
                )
                for start, kind, end, values in graph.edges
            ]
            node.metadata |= {KG_NODES_KEY: [*known, *entities.values()], KG_RELATIONS_KEY: related}
        return nodes
