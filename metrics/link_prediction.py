"""Filtered link prediction: where a triple's head and its tail rank among all entities, by the translation distance."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import torch
from torch import Tensor

from modeling_oie.datasets_scripts.knowledge_graphs import Triple

_ENTITIES_PER_PASS = 2048


def rank_samples(
    embed: Callable[[Sequence[str]], Tensor], triples: Sequence[Triple], known: Callable[[], Iterable[Triple]]
) -> dict[str, list[float]]:
    """The values that MRR and hits@10 are the means of. `known` streams the whole graph, and is called twice.

    An entity that makes a known triple is no rival. Ties share their ranks.
    """
    texts = (
        [t["head_text"] for t in triples],
        [t["relation_text"] for t in triples],
        [t["tail_text"] for t in triples],
    )
    head, relation, tail = map(embed, texts)
    points = torch.cat([head + relation, tail - relation])
    own_distances = (head + relation - tail).abs().sum(-1).repeat(2)[:, None]
    asked: dict[tuple[str, str, str], list[int]] = {}
    for number, triple in enumerate(triples):
        for side, (question, _) in enumerate(_questions(triple)):
            asked.setdefault(question, []).append(side * len(triples) + number)
    answered_by: dict[str, set[int]] = {}
    for graph in (triples, known()):
        for question, entity in (pair for triple in graph for pair in _questions(triple)):
            if question in asked:
                answered_by.setdefault(entity, set()).update(asked[question])

    ranks, entities = torch.ones_like(points[:, 0]), _entities(known())
    while some := dict(islice(entities, _ENTITIES_PER_PASS)):
        distances = torch.cdist(points, embed(list(some.values())), p=1)
        for column, entity in enumerate(some):
            distances[list(answered_by.get(entity, ())), column] = torch.inf
        is_tie = torch.isclose(distances, own_distances)
        ranks += ((distances < own_distances) & ~is_tie).sum(1) + is_tie.sum(1) / 2
    return {"mrr": (1 / ranks).tolist(), "hits_at_10": (ranks <= 10).float().tolist()}


def _questions(triple: Triple) -> Iterator[tuple[tuple[str, str, str], str]]:
    """The triple with its tail blank and with its head blank, each with its answer."""
    yield (triple["head"], triple["relation"], ""), triple["tail"]
    yield ("", triple["relation"], triple["tail"]), triple["head"]


def _entities(triples: Iterable[Triple]) -> Iterator[tuple[str, str]]:
    seen = set()
    for triple in triples:
        for entity, text in ((triple["head"], triple["head_text"]), (triple["tail"], triple["tail_text"])):
            if text and entity not in seen:
                seen.add(entity)
                yield entity, text
