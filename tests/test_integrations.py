"""Each adapter in its real framework."""

import asyncio

import spacy
from langchain_core.documents import Document
from llama_index.core import Document as LlamaDocument
from llama_index.core import PropertyGraphIndex
from llama_index.core.llms import MockLLM
from llama_index.core.node_parser import SentenceSplitter
from spacy.tokens import DocBin, Span

from modeling_oie.integrations.langchain import OIEGraphTransformer
from modeling_oie.integrations.llamaindex import OIEPathExtractor
from tests.helpers import slots

TEXTS = ["Anna Kvale founded Nordia. We sold hats.", "Nordia makes pumps. Nordia did not buy Velt. We sold hats."]


def test_spacy_gives_spans_in_batches_and_stores_them(extract, tmp_path):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("open_ie", config={"form": "triples"})
    calls, extractor = [], component._extractor
    component._extractor = lambda texts: calls.append(1) or extractor(texts)
    docs = list(nlp.pipe([*TEXTS, ""]))
    assert (len(calls), [slots(doc._.facts) for doc in docs]) == (
        1,
        list(map(slots, extract([*TEXTS, ""], form="triples"))),
    )
    (stored,) = DocBin().from_bytes(DocBin(docs=docs[:1], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    (subject,) = stored._.facts[0]["spans"]["subject"]
    assert (type(subject), subject.start, subject.text) == (Span, 0, "Anna Kvale")
    nlp.to_disk(tmp_path)
    assert slots(spacy.load(tmp_path)(TEXTS[0])._.facts) == slots(docs[0]._.facts)


def test_langchain_shares_names_and_nothing_else():
    documents = [Document(page_content=text, metadata={"page": 1}) for text in TEXTS]
    first, second = asyncio.run(OIEGraphTransformer().aconvert_to_graph_documents(documents))
    assert {node.id for node in first.nodes} & {node.id for node in second.nodes} == {"Nordia"}
    assert [(one.type, one.properties["object"]) for one in second.relationships] == [
        ("MAKE", "pumps"),
        ("SELL", "hats"),
    ]
    assert first.source == documents[0]


def test_llamaindex_builds_an_index_without_an_llm():
    index = PropertyGraphIndex.from_documents(
        [LlamaDocument(text=text) for text in TEXTS],
        kg_extractors=[OIEPathExtractor()],
        llm=MockLLM(),
        embed_kg_nodes=False,
        transformations=[SentenceSplitter(tokenizer=str.split, chunking_tokenizer_fn=str.splitlines)],
    )
    store = index.property_graph_store
    paths = store.get_rel_map(store.get(ids=["Anna Kvale"]), depth=2)
    assert {(start.id, relation.label) for start, relation, _ in paths} == {("Anna Kvale", "FOUND"), ("Nordia", "MAKE")}
