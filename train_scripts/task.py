"""What the training loop trains for: extracting tuples, or knowing a graph."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from accelerate import Accelerator

from modeling_oie.train_scripts.examples import Problem
from modeling_oie.train_scripts.models import initial_model
from modeling_oie.train_scripts.recipe import Data, Recipe

Loader = Callable[[Data, int | None], Iterable[tuple[str, Any]]]  # from a data entry and the most rows that are needed
Scores = dict[str, float]


class Task(ABC):
    """Its examples have a `length` in tokens, a number of `targets`, a `weight` in the loss and a `content`."""

    LEFT_OUT: str  # what the problems are, in a message
    PROBLEMS_FILE: str

    def __init__(self, recipe: Recipe, load: Loader) -> None:
        self.recipe, self.load = recipe, load
        self.model, self.tokenizer = initial_model(recipe)
        self.dev = [row for _, row in load(recipe.dev, None)] if recipe.dev else []
        if recipe.dev and not self.dev:
            raise ValueError(f"{recipe.dev.file or recipe.dev.title} is empty.")

    @abstractmethod
    def examples(self, rows: Sequence[tuple[str, Any]]) -> tuple[list[Any], list[Problem]]: ...

    def augmented(self, examples: list[Any], random: Random) -> list[Any]:
        return examples

    @abstractmethod
    def evaluate(self, accelerator: Accelerator) -> Scores:
        """On dev; called in every process. The checkpoint with the highest `merit` is kept."""

    @abstractmethod
    def save(self, folder: Path, scores: Scores) -> None: ...

    @abstractmethod
    def finish(self, output: Path, made: dict[str, Any], best: Scores, with_report: bool) -> None:
        """Take the final figures from the saved model, as users will load it, and write its card."""
