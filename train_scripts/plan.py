"""Turn a recipe's stages into batches of examples."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from random import Random
from typing import Any

from modeling_oie.train_scripts.batching import epoch_batches
from modeling_oie.train_scripts.examples import Problem
from modeling_oie.train_scripts.recipe import Data, Stage
from modeling_oie.train_scripts.task import Task


@dataclass
class PlannedStage:
    settings: Stage
    batches: Callable[[], Iterator[list[Any]]]  # one for each step, for all processes together
    steps: int


@dataclass
class Survey:
    """What one pass over the data found."""

    sizes: list[tuple[Data, int]] = field(default_factory=list)  # how many examples each data entry gave
    problems: list[Problem] = field(default_factory=list)
    digest: Any = field(default_factory=hashlib.sha256)


class Planner:
    def __init__(self, task: Task, parts: int) -> None:
        """A step has `parts` batches: one for each process and each accumulated pass."""
        self.task, self.recipe, self.survey = task, task.recipe, Survey()
        self.step_size, self.step_tokens = self.recipe.batch_size * parts, (self.recipe.batch_tokens or 0) * parts

    def stages(self, max_steps: int | None) -> list[PlannedStage]:
        """Reads all the data once, so that a fault in it comes to light before training starts."""
        stages = self.recipe.stages
        return [
            self._plan(stage, number, len(range(number, max_steps, len(stages))) if max_steps else None)
            for number, stage in enumerate(stages[:max_steps])
        ]

    def _plan(self, stage: Stage, number: int, most_steps: int | None) -> PlannedStage:
        needed = most_steps and most_steps * self.step_size
        chunks = self._chunks(stage, needed, self.survey)
        kept = None if stage.chunk_size else list(chunks)
        steps = sum(1 for _ in self._batches(kept or chunks, stage, number))
        steps = min(steps, most_steps or steps)
        return PlannedStage(
            stage, lambda: islice(self._batches(kept or self._chunks(stage, needed), stage, number), steps), steps
        )

    def _batches(self, chunks: Iterable[Sequence[Any]], stage: Stage, number: int) -> Iterator[list[Any]]:
        epochs = count()
        for examples in chunks:
            for epoch in islice(epochs, stage.epochs):
                random = Random(f"{self.recipe.seed}/{number}/{epoch}")
                yield from epoch_batches(examples, self.step_size, self.step_tokens, random)

    def _chunks(self, stage: Stage, needed: int | None, survey: Survey | None = None) -> Iterator[list[Any]]:
        """All of a stage's examples at once or, with `chunk_size`, that many sentences' at a time."""
        chunk: list[Any] = []
        for data in stage.data:
            rows, size, has_targets, problems = iter(self.task.load(data, needed)), 0, False, []
            while some := list(islice(rows, stage.chunk_size)):
                aligned, unaligned = self.task.examples(some)
                size += len(aligned)
                has_targets |= any(example.targets for example in aligned)
                if survey:
                    problems += unaligned
                    survey.digest.update(ascii([one.content for one in aligned]).encode())
                chunk += aligned * data.repeat
                if stage.chunk_size and len(chunk) >= stage.chunk_size:
                    yield chunk
                    chunk = []
            if problems and not has_targets:
                raise ValueError(f"All {self.task.LEFT_OUT}. The first: {problems[0].place}: {problems[0].reason}.")
            if not size:
                raise ValueError(f"{data.file or data.title} is empty.")
            if survey:
                survey.sizes.append((data, size))
                survey.problems += problems
                survey.digest.update(str(data.repeat).encode())
        yield chunk
