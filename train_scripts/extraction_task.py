"""Training a model to extract tuples."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from accelerate import Accelerator
from accelerate.utils import gather_object

from modeling_oie.card import model_card
from modeling_oie.checkpoint import save_checkpoint, update_json
from modeling_oie.configuration_anchor import ADDED_WORDS
from modeling_oie.datasets_scripts.user_data import Located
from modeling_oie.extraction import Options, by_length, by_text, stream_records
from modeling_oie.loading import load_pipeline
from modeling_oie.metrics.scoring import score_corpus, score_model
from modeling_oie.train_scripts.augmentation import respelled
from modeling_oie.train_scripts.data import read_rows
from modeling_oie.train_scripts.examples import Example, Problem, make_examples
from modeling_oie.train_scripts.families import family_of
from modeling_oie.train_scripts.provenance import result_source
from modeling_oie.train_scripts.pruning import narrow_feed_forward
from modeling_oie.train_scripts.recipe import Data, Recipe
from modeling_oie.train_scripts.score_fitting import fit_score_weights
from modeling_oie.train_scripts.task import Loader, Scores, Task
from modeling_oie.words import WordEncoder

_RESULT_KEYS = ("f1", "auc", "precision", "recall", "f1_at_default")
_PRUNING_SENTENCES = 1000
_HIGHEST_FITTED_THRESHOLD = 0.25  # below `scoring.SURE_SCORE`, so that what the tagger is sure of stays


class ExtractionTask(Task):
    LEFT_OUT = "tuples could not be aligned"
    PROBLEMS_FILE = "unaligned.jsonl"

    def __init__(self, recipe: Recipe, load: Loader) -> None:
        super().__init__(recipe, load)
        self.encoder = WordEncoder(self.tokenizer.backend_tokenizer, self.model.config.max_piece_tokens)
        if recipe.feed_forward_size:
            pieces = [piece for row in self.dev[:_PRUNING_SENTENCES] for piece in self.encoder.pieces(row["sentence"])]
            narrow_feed_forward(self.model.backbone, recipe.feed_forward_size, pieces)

    def examples(self, rows: Sequence[Located]) -> tuple[list[Example], list[Problem]]:
        family = family_of(self.model)
        templates = None if family.adds_any_words else getattr(self.model.config, "added_words", ADDED_WORDS)
        hints = partial(family.anchor_hints, self.model) if self.recipe.base and family.anchor_hints else None
        examples, problems = make_examples(rows, self.encoder, templates, hints, family.check)
        if self.recipe.base and getattr(self.model.config, "finds_lists", False):
            # The base's own lists stand in for the labels that users' data lacks, or it would forget them.
            bare = [example for example in examples if example.lists is None]
            for example, reading in zip(bare, by_length(self.model.read)([e.piece for e in bare], True), strict=True):
                example.lists = reading.lists
        return examples, problems

    def augmented(self, examples: list[Example], random: Random) -> list[Example]:
        rate = self.recipe.augmentation
        return [respelled(example, self.encoder, random, rate) for example in examples] if rate else examples

    def evaluate(self, accelerator: Accelerator) -> Scores:
        own = self.dev[accelerator.process_index :: accelerator.num_processes]
        options = Options(threshold=0.0, split_sentences=False)
        found = by_text(
            stream_records((row["sentence"] for row in own), self.encoder, by_length(self.model.read), options)
        )
        rows, predictions = zip(*gather_object(list(zip(own, found, strict=True))), strict=True)
        score = score_corpus(predictions, rows, self.recipe.metric)
        scores = {**score.summary(), "default_threshold": score.steady_threshold(), "sentences": len(rows)}
        return {**scores, "merit": scores["f1"] + scores["auc"]}

    def save(self, folder: Path, scores: Scores) -> None:
        self.model.config.threshold = scores.get("default_threshold", self.model.config.threshold)
        save_checkpoint(self.model, self.tokenizer, folder, self.recipe.half_size_weights)

    def finish(self, output: Path, made: dict[str, Any], best: Scores, with_report: bool) -> None:
        recipe, pipeline = self.recipe, load_pipeline(str(output))
        if recipe.fit_scores:
            best = self._fit_scores(pipeline, output)
        results = [_result(recipe.dev, recipe.metric, best)] if recipe.dev else []
        for data in recipe.report if with_report else []:
            metric = data.metric or recipe.metric
            score, _ = score_model(pipeline, [row for _, row in read_rows(data)], metric)
            figures = score.summary() | {"f1_at_default": score.f1_at(pipeline.model.config.threshold)}
            results.append(_result(data, metric, figures))
        update_json(output / "config.json", provenance=made | {"results": results})
        pipeline.model.config.provenance = json.loads((output / "config.json").read_bytes())["provenance"]
        (output / "README.md").write_text(model_card(pipeline.model.config), encoding="utf-8")

    def _fit_scores(self, pipeline: Any, output: Path) -> Scores:
        config = pipeline.model.config
        config.score_weights = None
        config.score_weights = fit_score_weights(pipeline.model, self.encoder, self.dev)
        score, _ = score_model(pipeline, self.dev, self.recipe.metric)
        config.threshold = min(score.steady_threshold(), _HIGHEST_FITTED_THRESHOLD)
        update_json(output / "config.json", score_weights=config.score_weights, threshold=config.threshold)
        return score.summary()


def _result(data: Data, metric: str, scores: Mapping[str, float]) -> dict[str, Any]:
    figures = {key: round(scores[key], 4) for key in _RESULT_KEYS if key in scores}
    return {**result_source(data), "metric": metric, **figures}
