"""Build the graph."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import networkx as nx

from modeling_oie.graph.documents import documents_of
from modeling_oie.graph.edges import relation_key, settings, tuple_keys
from modeling_oie.graph.entities import Entity, Mention, find_mentions, in_text_order
from modeling_oie.graph.names import is_personal, key_words
from modeling_oie.graph.pronouns import resolve_pronouns
from modeling_oie.graph.word_classes import words_of

# From a name and a sentence that has it: the label of its node, or None to leave it as it is.
Linker = Callable[[str, str], str | None]

MENTIONS = "mentions"  # the relation from an argument to a name within it


def build_graph(
    extractions: Iterable[Any],
    *,
    aliases: Mapping[str, str] | None = None,
    linker: Linker | None = None,
    qualified: bool = False,
) -> nx.MultiDiGraph:
    """Turn records, or a list of records for each document, into a graph. docs/graphs.md describes it.

    Negated, modal and contextual statements are left out, unless `qualified` asks for them.
    """
    documents = []
    names: set[tuple[str, ...]] = set()
    for records in documents_of(extractions):
        ends = find_mentions(records)
        mentions = in_text_order(ends)
        resolve_pronouns(mentions)
        names.update([mention.entity.words for mention in mentions if mention.entity.kind == "name"])
        documents.append((records, ends))
    surnames = {words[-1] for words in names if is_personal(words)}
    builder = _Builder({key_words(alias): name for alias, name in (aliases or {}).items()}, linker, surnames)
    documents.reverse()
    while documents:  # each one's memory goes to the graph
        builder.add_document(*documents.pop(), qualified)
    return builder.graph


class _Builder:
    def __init__(self, aliases: dict[tuple[str, ...], str], linker: Linker | None, surnames: set[str]) -> None:
        self.graph = nx.MultiDiGraph(left_out=0)
        self.aliases = {key_words(name): name for name in aliases.values()} | aliases
        self.linker, self.surnames = linker, surnames
        self.shared_nodes: dict[tuple[str, ...], str] = {}
        self.statements = 0

    def add_document(self, records: list[Any], ends: list[tuple[Mention, Mention | None]], qualified: bool) -> None:
        tuples = defaultdict(list)
        for key, record, pair in zip(tuple_keys(records), records, ends, strict=True):
            tuples[key].append((record, *pair))
        linked: set[tuple[str, str]] = set()
        for triples in tuples.values():
            self.statements += 1
            shared = settings([(record, target) for record, _, target in triples])
            shared["statement"] = f"s{self.statements}"
            for record, subject, target in triples:
                asserted = not (record["negated"] or record["modal"] or record["context"])
                if not (asserted or qualified):
                    self.graph.graph["left_out"] += 1
                    continue
                edge = {**record, **shared, "asserted": asserted, "relation_key": relation_key(record["relation"])}
                sides = (("subject", subject), ("object", target))
                edge["antecedents"] = {slot: _span(end.antecedent) for slot, end in sides if end and end.antecedent}
                ending = target.entity if target else Entity(record["relation"], "event", "")
                self.graph.add_edge(self._node(subject.entity), self._node(ending), **edge)
                for end in (subject, target):
                    if end and end.parts:
                        self._link_names(end, edge, linked)

    def _link_names(self, whole: Mention, edge: dict[str, Any], linked: set[tuple[str, str]]) -> None:
        for part in whole.parts:
            if part.entity.kind == "pronoun":
                continue
            pair = self._node(whole.entity), self._node(part.entity)
            if pair not in linked and pair[0] != pair[1]:
                linked.add(pair)
                places = {"subject": [_span(whole)], "relation": [], "object": [_span(part)], "context": []}
                link = {
                    **edge,
                    **{"subject": whole.text, "relation": MENTIONS, "relation_key": MENTIONS, "object": part.text},
                    **{"negated": False, "modal": False, "context": None, "context_type": None, "asserted": True},
                    **{"time": None, "place": None, "statement": None, "offsets": edge["offsets"] | places},
                    "antecedents": {"object": _span(part.antecedent)} if part.antecedent else {},
                }
                self.graph.add_edge(*pair, **link)

    def _node(self, entity: Entity) -> str:
        if entity.node:
            return entity.node
        label = self._chosen_name(entity)
        key = key_words(label) if label else entity.words if self._is_shared(entity) else None
        entity.node = new = f"n{len(self.graph)}"
        if key:
            entity.node = self.shared_nodes.setdefault(key, new)
        if entity.node is new:
            kind = "name" if label else entity.kind
            self.graph.add_node(new, label=label or entity.label, kind=kind, shared=bool(key), aliases=[])
        if entity.forms:
            node = self.graph.nodes[entity.node]
            node["aliases"] += [form for form in entity.forms if form != node["label"] and form not in node["aliases"]]
        return entity.node

    def _chosen_name(self, entity: Entity) -> str | None:
        """The user's own name for an entity."""
        if not (self.aliases or self.linker) or entity.kind not in ("name", "phrase"):
            return None
        forms = [entity.words, *map(key_words, (entity.label, *entity.forms))] if self.aliases else []
        alias = next((self.aliases[form] for form in forms if form in self.aliases), None)
        return alias or (self.linker(entity.label, entity.sentence) if self.linker and entity.kind == "name" else None)

    def _is_shared(self, entity: Entity) -> bool:
        """Whether other documents mean the same by it. Of "Lind" and "the Company" they may not."""
        if entity.kind != "name" or len(entity.words) > 1:
            return entity.kind == "name" and entity.words[0] != "ms"
        (word,) = entity.words
        is_person = entity.sort in ("male", "female", "person") or entity.pronoun in ("he", "she")
        return not is_person and (entity.sort == "place" or not (word in self.surnames or word in words_of("common")))


def _span(mention: Mention) -> list[int]:
    return [mention.start, mention.end]
