"""The one training loop, for every family, on one device or under `accelerate launch`.

A step's batch, dropout and learning rate depend only on the seed and the step's number. So a checkpoint needs
no random state, and a resumed run ends with the weights of an unbroken one.
"""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any

import torch
from accelerate import Accelerator
from tqdm.auto import tqdm

from modeling_oie.train_scripts.checkpoints import Progress, restore_state, save_state, trainable
from modeling_oie.train_scripts.families import family_of
from modeling_oie.train_scripts.plan import PlannedStage
from modeling_oie.train_scripts.task import Scores, Task

logger = logging.getLogger(__name__)


class Trainer:
    def __init__(self, task: Task, accelerator: Accelerator, output: Path) -> None:
        self.task, self.recipe, self.accelerator, self.output = task, task.recipe, accelerator, output
        self.model = model = task.model
        if accelerator.device.type == "cpu":  # the fused attention kernel's backward pass is slow there
            model.set_attn_implementation("eager")
        self.collate = family_of(model).collate
        groups: tuple[list[torch.Tensor], list[torch.Tensor]] = ([], [])
        for name, weight in trainable(model).items():
            groups[any(head in name for head in (*model.head_names, *model.training_only))].append(weight)
        optimizer = torch.optim.AdamW(
            [{"params": group} for group in groups], weight_decay=self.recipe.weight_decay, fused=True
        )
        self.prepared, self.optimizer = accelerator.prepare(model, optimizer)

    def run(self, stages: Sequence[PlannedStage], progress: Progress) -> None:
        """Train from `progress` on, and leave the best model in the output folder."""
        if progress.step:
            restore_state(self.output, self.model, self.optimizer)
            if self.accelerator.scaler and progress.scaler:
                self.accelerator.scaler.load_state_dict(progress.scaler)
            self._log("Resuming at step %d", progress.step)
        total = sum(stage.steps for stage in stages)
        steps = chain.from_iterable(map(self._steps, stages))
        started = time.monotonic() - progress.seconds
        with tqdm(
            desc="Training",
            total=total,
            initial=progress.step,
            disable=not self.accelerator.is_main_process,
            mininterval=1,
        ) as bar:
            for rates, examples in islice(steps, progress.step, None):
                loss = self._step(progress.step, rates, examples)
                progress.step += 1
                progress.seconds = time.monotonic() - started
                bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
                bar.update()
                is_scored = progress.step % self.recipe.evaluate_every == 0 or progress.step == total
                if is_scored:
                    self._keep_if_best(progress)
                if (
                    is_scored or progress.step % self.recipe.checkpoint_every == 0
                ) and self.accelerator.is_main_process:
                    progress.scaler = self.accelerator.scaler.state_dict() if self.accelerator.scaler else {}
                    save_state(self.output, self.model, self.optimizer, progress)

    def _log(self, message: str, *values: object) -> None:
        if self.accelerator.is_main_process:
            with tqdm.external_write_mode():
                logger.info(message, *values)

    def _steps(self, stage: PlannedStage) -> Iterator[tuple[tuple[float, float], list[Any]]]:
        """Each step's learning rates, and its examples for all processes together."""
        warmup = math.ceil(self.recipe.warmup * stage.steps)
        for step, examples in enumerate(stage.batches()):
            scale = (step + 1) / warmup if step < warmup else (stage.steps - step) / (stage.steps - warmup)
            yield (scale * stage.settings.learning_rate, scale * stage.settings.head_learning_rate), examples

    def _step(self, step: int, rates: tuple[float, float], examples: list[Any]) -> float:
        accelerator, parts = self.accelerator, self.recipe.gradient_accumulation
        random = Random(f"{self.recipe.seed}/{step}")
        examples = self.task.augmented(examples, random)
        torch.manual_seed(random.getrandbits(32) + accelerator.process_index)
        self.model.train()
        total = 0.0
        for part in range(parts):
            own = examples[accelerator.process_index * parts + part :: accelerator.num_processes * parts]
            # An epoch's last batch may be too small to go round, yet every process has to join in.
            share = _weight(own) / _weight(examples)
            batch = self.collate(own or examples[:1], self.model.config)
            with accelerator.no_sync(self.prepared) if part < parts - 1 else nullcontext():
                loss = self.prepared(**{name: tensor.to(accelerator.device) for name, tensor in batch.items()}).loss
                accelerator.backward(loss * share * accelerator.num_processes)
            total += loss.item() / parts
        accelerator.clip_grad_norm_(self.model.parameters(), self.recipe.max_gradient_norm)
        for group, rate in zip(self.optimizer.param_groups, rates, strict=True):
            group["lr"] = rate
        self.optimizer.step()
        self.optimizer.zero_grad()
        return total

    def _keep_if_best(self, progress: Progress) -> None:
        self.model.eval()
        scores = self.task.evaluate(self.accelerator) if self.task.dev else {}
        if scores:
            shown = (f"{name} {scores[name.lower()]:.4f}" for name in ("F1", "AUC", "MRR") if name.lower() in scores)
            self._log("Step %d: dev %s", progress.step, ", ".join(shown))
        if not progress.best_scores or scores["merit"] >= progress.best_scores["merit"]:
            progress.best_step, progress.best_scores = progress.step, scores
            if self.accelerator.is_main_process:
                self._save_model(scores)

    def _save_model(self, scores: Scores) -> None:
        """Files are moved into place whole, so a kill never leaves half of one."""
        staging = self.output / ".saving"
        self.task.save(staging, scores)
        for file in staging.iterdir():
            file.replace(self.output / file.name)
        staging.rmdir()


def _weight(examples: Sequence[Any]) -> int:
    return sum(example.weight for example in examples)
