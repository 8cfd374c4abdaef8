"""Turn a recipe's stages into examples and step counts."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from modeling_oie.configuration_anchor import ADDED_WORDS
from modeling_oie.datasets_scripts.user_data import Located
from modeling_oie.train_scripts.examples import Example, Problem, make_examples
from modeling_oie.train_scripts.families import family_of
from modeling_oie.train_scripts.recipe import Data, Recipe, Stage
from modeling_oie.words import WordEncoder

Loader = Callable[[Data, int | None], list[Located]]  # from a data entry and the most rows that are needed


@dataclass
class PlannedStage:
    settings: Stage
    examples: list[Example]
    steps: int


def plan_stages(
    recipe: Recipe, model: Any, encoder: WordEncoder, load: Loader, step_size: int, max_steps: int | None
) -> tuple[list[PlannedStage], list[tuple[Data, int]], list[Problem]]:
    """Also returns how many examples each data entry gave, and the tuples that could not be aligned."""
    family = family_of(model)
    hints = partial(family.anchor_hints, model) if recipe.base and family.anchor_hints else None
    templates = getattr(model.config, "added_words", ADDED_WORDS)
    stages, sizes, problems = [], [], []
    for number, stage in enumerate(recipe.stages[:max_steps]):
        share = len(range(number, max_steps, len(recipe.stages))) if max_steps else None
        examples: list[Example] = []
        for data in stage.data:
            rows = load(data, share and share * step_size)
            aligned, unaligned = make_examples(rows, encoder, templates, hints, family.check)
            if unaligned and not any(example.statements for example in aligned):
                raise ValueError(f"No tuple could be aligned. The first: {unaligned[0].place}: {unaligned[0].reason}.")
            examples += aligned * data.repeat
            problems += unaligned
            sizes.append((data, len(aligned)))
        steps = stage.epochs * math.ceil(len(examples) / step_size)
        stages.append(PlannedStage(stage, examples, min(steps, share or steps)))
    return stages, sizes, problems
