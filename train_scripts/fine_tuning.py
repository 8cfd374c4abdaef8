"""Fine-tuning without writing a recipe."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from transformers import AutoConfig

from modeling_oie.datasets_scripts.user_data import Located, checked_rows
from modeling_oie.loading import resolve_model
from modeling_oie.train_scripts.data import load_rows
from modeling_oie.train_scripts.families import family_name
from modeling_oie.train_scripts.recipe import Data, Recipe
from modeling_oie.train_scripts.train import TrainingResult, train

Examples = str | Path | Iterable[Mapping[str, Any]]


def fine_tune(
    examples: Examples,
    output: str | Path,
    *,
    base: str | Path = "default",
    dev: Examples | None = None,
    lora: bool = False,
    epochs: int = 10,
    max_steps: int | None = None,
    **options: Any,
) -> TrainingResult:
    """Adapt a model to your own tuples: a JSON Lines file, a Hub data set's id, a `Dataset` or a list of dicts.

    `options` are recipe keys. docs/fine-tuning.md has a worked example.
    """
    in_memory: dict[Path | None, list[Located]] = {}

    def entry(source: Examples, name: str) -> dict[str, Any]:
        if isinstance(source, str | Path):
            is_file = Path(source).is_file() or Path(source).suffix in (".jsonl", ".json")
            return {"file": source} if is_file else {"dataset": str(source), "split": name}
        rows = ((f"{name} row {number}", row) for number, row in enumerate(source))
        in_memory[Path(f"<{name}>")] = checked_rows(rows)
        return {"file": f"<{name}>"}

    def load(data: Data, needed: int | None) -> Iterable[Located]:
        return in_memory[data.file] if data.file in in_memory else load_rows(data, needed)

    config = AutoConfig.from_pretrained(resolve_model(str(base)), trust_remote_code=False)
    family = family_name(config)
    is_shallow = family == "anchor" and config.backbone_config.num_hidden_layers <= 3
    rate = 1e-3 if lora else 4e-4 if is_shallow else 1e-4  # a deeper encoder needs a lower one
    settings = {
        "base": str(base),
        "family": family,
        "lora": {} if lora else None,
        "stages": [{"data": [entry(examples, "train")], "epochs": epochs, "learning_rate": rate}],
        "dev": None if dev is None else entry(dev, "dev"),
        "batch_size": 16,
    }
    return train(Recipe.model_validate(settings | options), output, max_steps, load)
