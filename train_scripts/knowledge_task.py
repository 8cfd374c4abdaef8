"""Teaching a knowledge graph to an encoder."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from accelerate import Accelerator
from accelerate.utils import gather_object

from modeling_oie.datasets_scripts.knowledge_graphs import Triple
from modeling_oie.metrics.link_prediction import rank_samples
from modeling_oie.train_scripts.data import read_rows
from modeling_oie.train_scripts.examples import Problem
from modeling_oie.train_scripts.knowledge_card import knowledge_card
from modeling_oie.train_scripts.knowledge_family import Fact, load_masked_lm
from modeling_oie.train_scripts.probing import Prober, mean_and_margin
from modeling_oie.train_scripts.provenance import result_source
from modeling_oie.train_scripts.recipe import Data
from modeling_oie.train_scripts.task import Scores, Task

logger = logging.getLogger(__name__)


def _undescribed(triple: Any) -> list[str]:
    return [triple[part] for part in ("head", "relation", "tail") if not triple[f"{part}_text"]]


class KnowledgeTask(Task):
    LEFT_OUT = "triples lack a description"
    PROBLEMS_FILE = "undescribed.jsonl"

    def examples(self, rows: Sequence[tuple[str, Triple]]) -> tuple[list[Fact], list[Problem]]:
        problems = [
            Problem(place, "", row["head"], row["relation"], row["tail"], f"nothing describes {', '.join(missing)}")
            for place, row in rows
            if (missing := _undescribed(row))
        ]
        triples = [(row["head_text"], row["relation_text"], row["tail_text"]) for _, row in rows]
        if not (triples := list(filter(all, triples))):
            return [], problems
        texts, limit = list(dict.fromkeys(text for triple in triples for text in triple)), self._max_tokens
        encoded = self.tokenizer(texts, truncation=True, max_length=limit)
        if cut := sum(bool(encoding.overflowing) for encoding in encoded.encodings):
            logger.warning("Of %d descriptions, only the first %d tokens are read (max_piece_tokens).", cut, limit)
        tokens = dict(zip(texts, map(tuple, encoded["input_ids"]), strict=True))
        entities = list(dict.fromkeys(text for triple in triples for text in triple[::2]))
        strangers = Random(self.recipe.seed).choices(entities, k=len(triples))
        facts = zip(triples, strangers, strict=True)
        return [Fact(*(tokens[text] for text in (*triple, stranger))) for triple, stranger in facts], problems

    @property
    def _max_tokens(self) -> int:
        return self.model.config.max_piece_tokens

    def evaluate(self, accelerator: Accelerator) -> Scores:
        prober = Prober(self.model.masked_lm, self.tokenizer, self._max_tokens)
        own = self._ranks(prober, self.dev[accelerator.process_index :: accelerator.num_processes], [])
        parts = gather_object([own])
        scores = {name: fmean([value for part in parts for value in part[name]] or [0]) for name in own}
        return {**scores, "merit": scores["mrr"]}

    def _ranks(self, prober: Prober, triples: Sequence[Triple], more: list[Data]) -> dict[str, list[float]]:
        """The graph is the recipe's training and dev data, whole, and any `more`."""

        def known() -> Iterator[Triple]:
            for data in (*self.recipe.all_data, *more):
                yield from (row for _, row in self.load(data.model_copy(update={"limit": None}), None))

        described = [triple for triple in triples if not _undescribed(triple)]
        if len(described) < len(triples):
            logger.warning("%d %s and are not scored.", len(triples) - len(described), self.LEFT_OUT)
        return rank_samples(prober.embed, described, known) if described else {"mrr": [], "hits_at_10": []}

    def save(self, folder: Path, scores: Scores) -> None:
        self.model.masked_lm.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def finish(self, output: Path, made: dict[str, Any], best: Scores, with_report: bool) -> None:
        results = []
        for data in self.recipe.report if with_report else []:
            rows: list[Any] = [row for _, row in read_rows(data)]
            for when, name in (("before", str(self.recipe.encoder)), ("after", str(output))):
                prober = Prober(load_masked_lm(name).to(self.model.device), self.tokenizer, self._max_tokens)
                samples = prober.cloze_samples(rows) if data.kind == "cloze" else self._ranks(prober, rows, [data])
                figures = {figure: mean_and_margin(values) for figure, values in samples.items()}
                results.append({**result_source(data), "when": when, "rows": len(rows), "figures": figures})
        (output / "README.md").write_text(knowledge_card(made, results), encoding="utf-8")
