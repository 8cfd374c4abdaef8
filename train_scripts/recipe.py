"""A recipe says what to train, on which data and for how long. docs/training.md describes each key."""

import inspect
from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError, model_validator

from modeling_oie.datasets_scripts.catalogue import BUILDERS
from modeling_oie.datasets_scripts.parse_labelled import ParseLabelled
from modeling_oie.datasets_scripts.raw_text import TextSource
from modeling_oie.datasets_scripts.user_data import describe
from modeling_oie.files import read_text
from modeling_oie.metrics.scoring import METRICS
from modeling_oie.train_scripts.families import FAMILIES

RECIPE_FOLDER = Path(__file__).parent / "recipes"


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Data(_Section):
    dataset: str | None = None
    file: Path | None = None
    config: str | None = None
    split: str = "train"
    limit: PositiveInt | None = None
    repeat: PositiveInt = 1
    text: list[TextSource] | None = Field(default=None, min_length=1)
    parser: str | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.dataset is None) == (self.file is None):
            raise ValueError("give either `dataset` or `file`")
        if (self.text or self.parser) and self.dataset != ParseLabelled.NAME:
            raise ValueError(f"`text` and `parser` go with `dataset: {ParseLabelled.NAME}`")
        if self.dataset in BUILDERS:
            BUILDERS[self.dataset].check(self.split, self.config)
        elif self.dataset is not None and "/" not in self.dataset and not Path(self.dataset).is_dir():
            raise ValueError(f"{self.dataset!r} is not a Hub id, a folder or one of {', '.join(BUILDERS)}")
        return self

    @property
    def title(self) -> str:
        """Names the data without giving away a local path."""
        if self.dataset is None or Path(self.dataset).is_dir():
            return "the user's own examples"
        return " ".join(filter(None, (self.dataset, self.config, self.split)))


class Stage(_Section):
    data: list[Data] = Field(min_length=1)
    epochs: PositiveInt = 1
    learning_rate: PositiveFloat = 2e-4
    head_learning_rate: PositiveFloat = 3e-3


class Lora(_Section):
    rank: PositiveInt = 16
    alpha: PositiveInt = 32
    dropout: float = Field(0.0, ge=0, lt=1)


class Recipe(_Section):
    name: str = "custom"
    description: str = ""
    license: str | None = None
    family: str = "anchor"
    encoder: str | None = None
    encoder_options: dict[str, Any] = {}
    base: str | None = None
    model: dict[str, Any] = {}
    lora: Lora | None = None
    stages: list[Stage] = Field(min_length=1)
    dev: Data | None = None
    report: list[Data] = []
    metric: str = "carb"
    seed: int = 0
    batch_size: PositiveInt = 32
    gradient_accumulation: PositiveInt = 1
    precision: Literal["auto", "no", "bf16", "fp16"] = "auto"
    warmup: float = Field(0.05, ge=0, lt=1)
    weight_decay: float = Field(0.01, ge=0)
    augmentation: float = Field(0.0, ge=0, le=0.3)
    freeze_word_embeddings: bool = True
    half_size_weights: bool = False
    evaluate_every: PositiveInt = 1000
    checkpoint_every: PositiveInt = 200

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.encoder is None) == (self.base is None):
            raise ValueError("give either `encoder`, to train a new model, or `base`, to fine-tune one")
        if self.lora and not self.base:
            raise ValueError("lora: an adapter needs a `base` model")
        if self.lora and self.half_size_weights:
            raise ValueError("half_size_weights: an adapter's base has to stay as it is")
        if (self.model or self.encoder_options) and self.base:
            raise ValueError("model, encoder_options: a `base` model keeps its own configuration")
        for key, value, known in (("family", self.family, FAMILIES), ("metric", self.metric, METRICS)):
            if value not in known:
                raise ValueError(f"{key}: {value!r} is not one of {', '.join(known)}")
        options = inspect.signature(FAMILIES[self.family].config_class.__init__).parameters  # type: ignore[misc]
        for key, value in self.model.items():
            if key not in options or options[key].default in (None, inspect.Parameter.empty):
                raise ValueError(f"model.{key}: the {self.family} family has no such option")
            if isinstance(value, int | float) != isinstance(options[key].default, int | float):
                raise ValueError(f"model.{key}: expected a value like {options[key].default!r}")
        if any(data.split == "test" for data in self.all_data):
            raise ValueError("split: a test split is for final figures, not for training or choosing")
        return self

    @property
    def all_data(self) -> list[Data]:
        return [*(data for stage in self.stages for data in stage.data), *filter(None, [self.dev])]


def recipe_names() -> list[str]:
    return sorted(path.stem for path in RECIPE_FOLDER.glob("*.yaml"))


def load_recipe(name: str | Path) -> Recipe:
    """A built-in recipe by name, or a YAML file. The paths in a file are relative to it."""
    path = RECIPE_FOLDER / f"{name}.yaml" if name in recipe_names() else Path(name)
    if not path.is_file():
        raise FileNotFoundError(f"The recipe {str(name)!r} is not a file, nor one of: {', '.join(recipe_names())}.")
    try:
        recipe = Recipe.model_validate(yaml.safe_load(read_text(path)))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ValueError(f"{path}, line {line}: {error.problem}") from None
    except ValidationError as error:
        raise ValueError(f"{path}: {describe(error)}") from None
    for data in (*recipe.all_data, *recipe.report):
        data.file = data.file and path.parent / data.file
    for key in ("encoder", "base"):
        if (value := getattr(recipe, key)) not in (None, "default") and (path.parent / value).is_dir():
            setattr(recipe, key, str(path.parent / value))
    return recipe
