"""Run a recipe: prepare its data, train or resume, and write down how the model was made."""

import hashlib
import json
import logging
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from accelerate import Accelerator
from accelerate.state import AcceleratorState
from accelerate.utils import set_seed

from modeling_oie.card import model_card
from modeling_oie.checkpoint import update_json
from modeling_oie.datasets_scripts.user_data import Located
from modeling_oie.files import empty_folder
from modeling_oie.hardware import has_fast_bfloat16
from modeling_oie.loading import load_pipeline
from modeling_oie.metrics.scoring import score_model
from modeling_oie.train_scripts.checkpoints import Progress, read_progress, save_progress
from modeling_oie.train_scripts.data import load_rows, read_rows
from modeling_oie.train_scripts.examples import Problem
from modeling_oie.train_scripts.loop import Trainer
from modeling_oie.train_scripts.models import initial_model
from modeling_oie.train_scripts.plan import Loader, PlannedStage, Planner
from modeling_oie.train_scripts.provenance import provenance, result_entry
from modeling_oie.train_scripts.recipe import Data, Recipe, load_recipe
from modeling_oie.words import WordEncoder

logger = logging.getLogger(__name__)
PROBLEMS_FILE = "unaligned.jsonl"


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
        own_files = {id(data): list(load(data, None)) for data in recipe.all_data if data.file}

        def rows_of(data: Data, needed: int | None) -> Iterable[Located]:
            return own_files[id(data)] if data.file else load(data, needed)

        set_seed(recipe.seed)
        model, tokenizer = initial_model(recipe)
        encoder = WordEncoder(tokenizer.backend_tokenizer, model.config.max_piece_tokens)
        dev = [row for _, row in rows_of(recipe.dev, None)] if recipe.dev else []
        if recipe.dev and not dev:
            raise ValueError(f"{recipe.dev.file or recipe.dev.title} is empty.")
        planner = Planner(recipe, model, encoder, rows_of, recipe.gradient_accumulation * accelerator.num_processes)
        stages = planner.stages(max_steps)

    sizes, problems = planner.survey.sizes, planner.survey.problems
    fingerprint = _fingerprint(recipe, planner, stages, dev)
    if progress and progress.fingerprint != fingerprint:
        raise ValueError(f"{output} holds a run with another recipe, data or batch size. Name a new folder.")
    progress = progress or Progress(fingerprint)
    accelerator.wait_for_everyone()
    if accelerator.is_main_process and not progress.step:
        save_progress(output, progress)
        _report(problems, output / PROBLEMS_FILE)
    if not progress.is_finished:
        Trainer(recipe, accelerator, model, tokenizer, encoder, output).run(stages, dev, progress)
        if accelerator.is_main_process:
            _finish(
                recipe, output, provenance(recipe, sizes, progress, accelerator, max_steps), with_report=not max_steps
            )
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


def _report(problems: Sequence[Problem], path: Path) -> None:
    if problems:
        path.write_text("".join(json.dumps(asdict(problem)) + "\n" for problem in problems), encoding="utf-8")
        first = problems[0]
        logger.warning(
            "%d tuples could not be aligned and are left out; %s lists them. The first: %s: %s",
            *(len(problems), path, first.place, first.reason),
        )


def _finish(recipe: Recipe, output: Path, made: dict[str, Any], with_report: bool) -> None:
    """Take the final figures from the saved model, as users will load it, and write its card."""
    extract = load_pipeline(str(output))
    for data in recipe.report if with_report else []:
        gold = [row for _, row in read_rows(data)]
        metric = data.metric or recipe.metric
        score, _ = score_model(extract, gold, metric)
        figures = score.summary() | {"f1_at_default": score.f1_at(extract.model.config.threshold)}
        made["results"].append(result_entry(data, metric, figures))
    update_json(output / "config.json", provenance=made)
    extract.model.config.provenance = json.loads((output / "config.json").read_bytes())["provenance"]
    (output / "README.md").write_text(model_card(extract.model.config), encoding="utf-8")


if __name__ == "__main__":  # for `accelerate launch train_scripts/train.py`
    from modeling_oie.cli import main

    main(["train", *sys.argv[1:]])
