"""The record of how a model was made. It is published with the model, so it holds no local path."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from accelerate import Accelerator

from modeling_oie import __version__
from modeling_oie.datasets_scripts.catalogue import BUILDERS
from modeling_oie.hardware import describe_hardware
from modeling_oie.train_scripts.checkpoints import Progress
from modeling_oie.train_scripts.recipe import Data, Recipe, load_recipe, recipe_names

_PATH_KEYS = {"file", "dataset", "corpus", "encoder", "base", "parser", "model"}


def _without_paths(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _without_paths(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_paths, value))
    is_local = key in ("file", "descriptions") or (
        key in _PATH_KEYS and value not in (*BUILDERS, "default") and Path(value).exists()
    )
    return "(local)" if is_local else value


def result_source(data: Data) -> dict[str, str]:
    name = _without_paths(data.dataset, "dataset") if data.dataset else "(local)"
    source = {"dataset": name, "split": data.split if data.dataset else "dev"}
    return source | {"config": data.config} if data.config else source


def provenance(
    recipe: Recipe,
    sizes: Sequence[tuple[Data, int]],
    progress: Progress,
    accelerator: Accelerator,
    max_steps: int | None,
) -> dict[str, Any]:
    is_built_in = recipe.name in recipe_names() and load_recipe(recipe.name) == recipe
    options = f" --max-steps {max_steps}" if max_steps else ""
    processes = f"{accelerator.num_processes} × " if accelerator.num_processes > 1 else ""
    credits = {name: builder.DESCRIPTION for name, builder in BUILDERS.items()}  # each is given once
    return {
        "recipe": _without_paths(recipe.model_dump(mode="json", exclude_none=True)),
        "command": f"oie train {recipe.name if is_built_in else 'recipe.yaml'} --output model{options}",
        "data": [
            {
                "name": data.title,
                "sentences": size,
                "credit": "" if data.text else credits.pop(str(data.dataset), ""),
            }
            for data, size in sizes
        ],
        "dev": recipe.dev.title if recipe.dev else None,
        "steps": progress.step,
        "best_step": progress.best_step,
        "minutes": round(progress.seconds / 60, 1),
        "hardware": processes + describe_hardware(),
        "precision": {"no": "fp32"}.get(accelerator.mixed_precision, f"{accelerator.mixed_precision} mixed precision"),
        "versions": f"modeling-oie {__version__}, "
        + ", ".join(f"{name} {version(name)}" for name in ("torch", "transformers", "accelerate")),
    }
