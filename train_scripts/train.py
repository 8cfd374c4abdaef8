"""Run a recipe: prepare its data, train or resume, and write down how the model was made."""

import hashlib
import json
import logging
import math
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from accelerate import Accelerator
from accelerate.state import AcceleratorState
from accelerate.utils import set_seed

from modeling_oie.card import model_card
from modeling_oie.checkpoint import update_json
from modeling_oie.datasets_scripts.user_data import Located, checked_rows
from modeling_oie.files import empty_folder
from modeling_oie.hardware import has_fast_bfloat16
from modeling_oie.loading import load_pipeline
from modeling_oie.metrics.scoring import score_model
from modeling_oie.train_scripts.checkpoints import Progress, read_progress, save_progress
from modeling_oie.train_scripts.data import load_rows, read_rows
from modeling_oie.train_scripts.examples import Example, Problem, make_examples
from modeling_oie.train_scripts.families import family_of
from modeling_oie.train_scripts.loop import PlannedStage, Trainer, examples_per_step
from modeling_oie.train_scripts.models import initial_model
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
    load: Callable[[Data, int | None], list[Located]] = load_rows,
) -> TrainingResult:
    """Train into `output`. If that holds a stopped run of the same recipe and data, the run goes on."""
    recipe, output = recipe if isinstance(recipe, Recipe) else load_recipe(recipe), Path(output)
    accelerator = _accelerator(recipe)
    # Under several processes, the first fills the download and parse caches for the others.
    with accelerator.main_process_first():
        progress = read_progress(output)
        if not progress and accelerator.is_main_process:
            empty_folder(output)
        own_files = {id(data): load(data, None) for data in recipe.all_data if data.file}
        set_seed(recipe.seed)
        model, tokenizer = initial_model(recipe)
        encoder = WordEncoder(tokenizer.backend_tokenizer, model.config.max_piece_tokens)
        hints = partial(family_of(model).anchor_hints, model) if recipe.base else None
        dev = [row for _, row in own_files.get(id(recipe.dev)) or load(recipe.dev, None)] if recipe.dev else []
        size, stages, sizes, problems = examples_per_step(recipe, accelerator), [], [], []
        for stage, steps_allowed in zip(recipe.stages, _shares(max_steps, len(recipe.stages)), strict=True):
            if steps_allowed == 0:
                continue
            examples: list[Example] = []
            for data in stage.data:
                rows = own_files.get(id(data)) or load(data, steps_allowed and steps_allowed * size)
                aligned, unaligned = make_examples(rows, encoder, model.config.added_words, hints)
                _check_alignment(data, aligned, unaligned)
                examples += aligned * data.repeat
                problems += unaligned
                sizes.append((data, len(aligned)))
            steps = min(stage.epochs * math.ceil(len(examples) / size), steps_allowed or sys.maxsize)
            stages.append(PlannedStage(stage, examples, steps))

    fingerprint = _fingerprint(recipe, size, stages, dev)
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


def fine_tune(
    examples: str | Path | Iterable[Mapping[str, Any]],
    output: str | Path,
    *,
    base: str | Path = "default",
    dev: str | Path | Iterable[Mapping[str, Any]] | None = None,
    lora: bool = False,
    epochs: int = 10,
    **options: Any,
) -> TrainingResult:
    """Adapt a model to your own tuples: a JSON Lines file, a list of dicts or a data set.

    `options` are recipe keys. docs/fine-tuning.md has a worked example.
    """
    given = {Path("examples"): examples, Path("dev"): dev}

    def load(data: Data, needed: int | None) -> list[Located]:
        source = given[data.file or Path()]
        if isinstance(source, str | Path):
            return read_rows(Data(file=Path(source)))
        return checked_rows((f"{data.file}, row {number}", row) for number, row in enumerate(source or ()))

    stage = {"data": [{"file": "examples"}], "epochs": epochs, "learning_rate": 1e-3 if lora else 1e-4}
    settings = {"base": str(base), "stages": [stage], "batch_size": 16, "lora": {} if lora else None}
    settings["dev"] = None if dev is None else {"file": "dev"}
    return train(Recipe.model_validate(settings | options), output, load=load)


def _accelerator(recipe: Recipe) -> Accelerator:
    # Accelerate keeps one precision for the whole process, and a program may train several recipes.
    AcceleratorState._reset_state()
    if recipe.precision != "auto":
        return Accelerator(mixed_precision=recipe.precision)
    launched_with = os.environ.get("ACCELERATE_MIXED_PRECISION", "no")
    return Accelerator(mixed_precision="bf16" if launched_with == "no" and has_fast_bfloat16() else launched_with)


def _shares(steps: int | None, parts: int) -> list[int | None]:
    return [None if steps is None else len(range(part, steps, parts)) for part in range(parts)]


def _check_alignment(data: Data, aligned: Sequence[Example], unaligned: Sequence[Problem]) -> None:
    if not aligned or (unaligned and not any(example.statements for example in aligned)):
        cause = f"{unaligned[0].place}: {unaligned[0].reason}" if unaligned else "it is empty"
        raise ValueError(f"Nothing in {data.file or data.title} can be trained on ({cause}).")


def _fingerprint(recipe: Recipe, size: int, stages: Sequence[PlannedStage], dev: Sequence[Any]) -> str:
    settings = recipe.model_dump(exclude={"checkpoint_every", "stages", "dev"})
    digest = hashlib.sha256(ascii((settings, size, dev)).encode())
    for stage in stages:
        digest.update(ascii((stage.settings.model_dump(exclude={"data"}), stage.steps)).encode())
        for example in stage.examples:
            digest.update(ascii((example.piece.token_ids, example.statements)).encode())
    return digest.hexdigest()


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
        score, _ = score_model(extract, gold, recipe.metric)
        figures = score.summary() | {"f1_at_default": score.f1_at(extract.model.config.threshold)}
        made["results"].append(result_entry(data, recipe.metric, figures))
    update_json(output / "config.json", provenance=made)
    extract.model.config.provenance = json.loads((output / "config.json").read_bytes())["provenance"]
    (output / "README.md").write_text(model_card(extract.model.config), encoding="utf-8")


if __name__ == "__main__":  # for `accelerate launch train_scripts/train.py`
    from modeling_oie.cli import main

    main(["train", *sys.argv[1:]])
