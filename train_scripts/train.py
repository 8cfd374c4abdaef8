"""Run a recipe: prepare its data, train or resume, and write down how the model was made."""

import hashlib
import json
import logging
import os
import sys
from collections import deque
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from accelerate import Accelerator
from accelerate.state import AcceleratorState
from accelerate.utils import set_seed

from modeling_oie.files import empty_folder
from modeling_oie.hardware import has_fast_bfloat16
from modeling_oie.train_scripts.checkpoints import Progress, read_progress, save_progress
from modeling_oie.train_scripts.data import load_rows
from modeling_oie.train_scripts.examples import Problem
from modeling_oie.train_scripts.extraction_task import ExtractionTask
from modeling_oie.train_scripts.knowledge_task import KnowledgeTask
from modeling_oie.train_scripts.loop import Trainer
from modeling_oie.train_scripts.plan import PlannedStage, Planner
from modeling_oie.train_scripts.provenance import provenance
from modeling_oie.train_scripts.recipe import Recipe, load_recipe
from modeling_oie.train_scripts.task import Loader

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainingResult:
    output: Path
    steps: int
    dev_scores: dict[str, float]
    unaligned: list[Problem]


def train(
    recipe: Recipe | str | Path,
    output: str | Path,
    max_steps: int | None = None,
    load: Loader = load_rows,
) -> TrainingResult:
    """Train into `output`. If that holds a stopped run of the same recipe and data, the run goes on."""
    recipe, output = recipe if isinstance(recipe, Recipe) else load_recipe(recipe), Path(output)
    accelerator = _accelerator(recipe)
    # Under several processes, the first fills the download and parse caches for the others.
    with accelerator.main_process_first():
        progress = read_progress(output)
        if not progress and accelerator.is_main_process:
            empty_folder(output)
        # A malformed file should come to light before hours of parsing, not after them.
        for data in recipe.all_data:
            if data.file and not deque(load(data, None), maxlen=1):
                raise ValueError(f"{data.file} is empty.")
        set_seed(recipe.seed)
        task = (KnowledgeTask if recipe.family == "knowledge" else ExtractionTask)(recipe, load)
        planner = Planner(task, recipe.gradient_accumulation * accelerator.num_processes)
        stages = planner.stages(max_steps)

    sizes, problems = planner.survey.sizes, planner.survey.problems
    fingerprint = _fingerprint(recipe, planner, stages, task.dev)
    if progress and progress.fingerprint != fingerprint:
        raise ValueError(f"{output} holds a run with another recipe, data or batch size. Name a new folder.")
    progress = progress or Progress(fingerprint)
    accelerator.wait_for_everyone()
    if accelerator.is_main_process and not progress.step:
        save_progress(output, progress)
        _report(problems, task.LEFT_OUT, output / task.PROBLEMS_FILE)
    if not progress.is_finished:
        Trainer(task, accelerator, output).run(stages, progress)
        if accelerator.is_main_process:
            made = provenance(recipe, sizes, progress, accelerator, max_steps)
            task.finish(output, made, progress.best_scores, with_report=not max_steps)
            progress.is_finished = True
            save_progress(output, progress)
    accelerator.wait_for_everyone()
    return TrainingResult(output, progress.step, progress.best_scores, problems)


def _accelerator(recipe: Recipe) -> Accelerator:
    # Accelerate keeps one precision for the whole process, and a program may train several recipes.
    AcceleratorState._reset_state()
    if recipe.precision != "auto":
        return Accelerator(mixed_precision=recipe.precision)
    launched_with = os.environ.get("ACCELERATE_MIXED_PRECISION", "no")
    return Accelerator(mixed_precision="bf16" if launched_with == "no" and has_fast_bfloat16() else launched_with)


def _fingerprint(recipe: Recipe, planner: Planner, stages: Sequence[PlannedStage], dev: Sequence[Any]) -> str:
    settings = recipe.model_dump(exclude={"checkpoint_every", "stages", "dev"})
    schedule = [(stage.settings.model_dump(exclude={"data"}), stage.steps) for stage in stages]
    data = planner.survey.digest.hexdigest(), dev
    return hashlib.sha256(ascii((settings, planner.step_size, schedule, data)).encode()).hexdigest()


def _report(problems: Sequence[Problem], left_out: str, path: Path) -> None:
    if problems:
        path.write_text("".join(json.dumps(asdict(problem)) + "\n" for problem in problems), encoding="utf-8")
        first = problems[0]
        logger.warning(
            "%d %s and are left out; %s lists them. The first: %s: %s",
            *(len(problems), left_out, path, first.place, first.reason),
        )


if __name__ == "__main__":  # for `accelerate launch train_scripts/train.py`
    from modeling_oie.cli import main

    main(["train", *sys.argv[1:]])
