"""A stand-in for LangChain's `LLMGraphTransformer`."""

import asyncio
from collections.abc import Sequence
from typing import Any

from modeling_oie.extras import naming_extras
from modeling_oie.integrations.property_graph import GraphMaker

with naming_extras():
    from langchain_neo4j.graphs.graph_document import GraphDocument, Node, Relationship


class OIEGraphTransformer(GraphMaker):
    def convert_to_graph_documents(self, documents: Sequence[Any], config: Any = None) -> list[GraphDocument]:
        converted = []
        for document, graph in zip(documents, self.graphs([one.page_content for one in documents]), strict=True):
            nodes = {id_: Node(id=id_, type="Entity", properties=values) for id_, values in graph.nodes.items()}
            relationships = [
                Relationship(source=nodes[start], target=nodes[end], type=kind, properties=values)
                for start, kind, end, values in graph.edges
            ]
            converted.append(GraphDocument(nodes=list(nodes.values()), relationships=relationships, source=document))
        return converted

    async def aconvert_to_graph_documents(self, documents: Sequence[Any], config: Any = None) -> list[GraphDocument]:
        return await asyncio.to_thread(self.convert_to_graph_documents, documents)

    def process_response(self, document: Any, config: Any = None) -> GraphDocument:
        return self.convert_to_graph_documents([document])[0]
