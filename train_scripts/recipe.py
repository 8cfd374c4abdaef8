"""A recipe says what to train, on which data and for how long. docs/training.md describes each key."""

import inspect
from collections.abc import Collection
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from modeling_oie.configuration_base import OIEConfig
from modeling_oie.datasets_scripts.catalogue import BUILDERS
from modeling_oie.datasets_scripts.paraphrasing import Paraphraser
from modeling_oie.datasets_scripts.parse_labelled import ParseLabelled
from modeling_oie.datasets_scripts.raw_text import TextSource
from modeling_oie.datasets_scripts.user_data import describe
from modeling_oie.files import read_text
from modeling_oie.metrics.scoring import METRICS
from modeling_oie.train_scripts.families import FAMILIES

RECIPE_FOLDER = Path(__file__).parent / "recipes"
_Schema = TypeVar("_Schema", bound=BaseModel)
_SET_BY_TRAINING = (
    "self",
    "kwargs",
    "backbone_config",
    "provenance",
    "score_weights",
    "format_version",
    "hint_token_id",
    "mask_token_id",
    "first_marker_id",
    "added_token_ids",
)


def _check_choice(key: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise ValueError(f"{key}: {value!r} is not one of {', '.join(known)}")


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Data(Section):
    dataset: str | None = None
    file: Path | None = None
    descriptions: Path | None = None
    config: str | None = None
    split: str = "train"
    limit: PositiveInt | None = None
    repeat: PositiveInt = 1
    text: list[TextSource] | None = Field(default=None, min_length=1)
    parser: str | None = None
    headlines: bool | None = None
    downsample: bool | None = None
    paraphrase: Paraphraser | None = None
    metric: str | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.dataset is None) == (self.file is None):
            raise ValueError("give either `dataset` or `file`")
        if (self.text or self.parser or self.headlines) and self.dataset != ParseLabelled.NAME:
            raise ValueError(f"`text`, `parser` and `headlines` go with `dataset: {ParseLabelled.NAME}`")
        if self.descriptions and not self.file:
            raise ValueError("`descriptions` go with a `file` of triples")
        if self.kind != "tuples" and (self.downsample or self.paraphrase or self.metric):
            raise ValueError("`downsample`, `paraphrase` and `metric` go with sentences and their tuples")
        _check_choice("metric", self.metric or "carb", METRICS)
        if self.dataset in BUILDERS:
            BUILDERS[self.dataset].check(self.split, self.config)
        elif self.dataset is not None and "/" not in self.dataset and not Path(self.dataset).is_dir():
            raise ValueError(f"{self.dataset!r} is not a Hub id, a folder or one of {', '.join(BUILDERS)}")
        return self

    @property
    def kind(self) -> str:
        if self.dataset in BUILDERS:
            return BUILDERS[self.dataset].KIND
        return "graph" if self.descriptions else "tuples"

    @property
    def title(self) -> str:
        """Names the data without giving away a local path."""
        if self.dataset is None or Path(self.dataset).is_dir():
            return "the user's own examples"
        changes = "(paraphrased)" * bool(self.paraphrase), "(headlines)" * bool(self.headlines)
        return " ".join(filter(None, (self.dataset, self.config, self.split, *changes)))


class Stage(Section):
    data: list[Data] = Field(min_length=1)
    epochs: PositiveInt = 1
    chunk_size: PositiveInt | None = None
    learning_rate: PositiveFloat = 2e-4
    head_learning_rate: PositiveFloat = 3e-3


class Lora(Section):
    rank: PositiveInt = 16
    alpha: PositiveInt = 32
    dropout: float = Field(0.0, ge=0, lt=1)


class Recipe(Section):
    name: str = "custom"
    description: str = ""
    license: str | None = None
    family: str = "anchor"
    encoder: str | None = None
    encoder_options: dict[str, Any] = {}
    feed_forward_size: PositiveInt | None = None
    base: str | None = None
    model: dict[str, Any] = {}
    lora: Lora | None = None
    stages: list[Stage] = Field(min_length=1)
    dev: Data | None = None
    report: list[Data] = []
    metric: str = "carb"
    seed: int = 0
    batch_size: PositiveInt = 32
    batch_tokens: PositiveInt | None = None
    gradient_accumulation: PositiveInt = 1
    precision: Literal["auto", "no", "bf16", "fp16"] = "auto"
    warmup: float = Field(0.05, ge=0, lt=1)
    weight_decay: float = Field(0.01, ge=0)
    max_gradient_norm: PositiveFloat = 1.0
    augmentation: float = Field(0.0, ge=0, le=0.3)
    parse_loss: PositiveFloat | None = None
    freeze_word_embeddings: bool = True
    cache_encoder: bool = False
    fit_scores: bool | None = None
    half_size_weights: bool = False
    evaluate_every: PositiveInt = 1000
    checkpoint_every: PositiveInt = 200

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_choice("family", self.family, FAMILIES)
        self._take_family_defaults()
        if (self.encoder is None) == (self.base is None):
            raise ValueError("give either `encoder`, to train a new model, or `base`, to fine-tune one")
        if self.lora and not self.base:
            raise ValueError("lora: an adapter needs a `base` model")
        if self.feed_forward_size and (self.base or not self.dev or self.family != "anchor"):
            raise ValueError("feed_forward_size: this narrows the `encoder` of the anchor family, and needs `dev`")
        if self.fit_scores and (not self.dev or self.family != "anchor"):
            raise ValueError("fit_scores: the anchor family's scoring head is fitted on `dev`")
        if self.parse_loss and (self.lora or self.family != "anchor"):
            raise ValueError("parse_loss: this is for the anchor family, without `lora`")
        if self.lora and self.half_size_weights:
            raise ValueError("half_size_weights: an adapter's base has to stay as it is")
        if (self.model or self.encoder_options) and self.base:
            raise ValueError("model, encoder_options: a `base` model keeps its own configuration")
        _check_choice("metric", self.metric, METRICS)
        if any(data.metric for data in self.all_data):
            raise ValueError("metric: only an entry of `report` takes a metric of its own")
        if any(data.paraphrase for data in (*self.report, *filter(None, [self.dev]))):
            raise ValueError("paraphrase: only training data is paraphrased")
        self._check_kinds()
        self._check_model()
        if any(data.split == "test" for data in self.all_data):
            raise ValueError("split: a test split is for final figures, not for training or choosing")
        return self

    def _take_family_defaults(self) -> None:
        for key, value in FAMILIES[self.family].recipe_defaults(self.model).items():
            for section in self.stages if key in Stage.model_fields else [self]:
                if key not in section.model_fields_set and not (key == "encoder" and self.base):
                    setattr(section, key, value)

    def _check_kinds(self) -> None:
        if self.family != "knowledge":
            if any(data.kind != "tuples" for data in (*self.all_data, *self.report)):
                raise ValueError("data: graphs and cloze sentences go with `family: knowledge`")
        elif any(data.kind != "graph" for data in self.all_data) or any(data.kind == "tuples" for data in self.report):
            raise ValueError("data: the knowledge family takes a graph's `dataset`, or a `file` with `descriptions`")
        elif self.base or self.augmentation or self.half_size_weights:
            raise ValueError("base, augmentation, half_size_weights: the knowledge family takes none of these")

    def _check_model(self) -> None:
        config_class = FAMILIES[self.family].config_class
        own = inspect.signature(config_class.__init__)  # type: ignore[misc]
        options = {**inspect.signature(OIEConfig.__init__).parameters, **own.parameters}
        for key, value in self.model.items():
            if key not in options or key in _SET_BY_TRAINING:
                raise ValueError(f"model.{key}: the {self.family} family has no such option")
            try:
                TypeAdapter(options[key].annotation).validate_python(value, strict=True)
            except ValidationError as error:
                raise ValueError(f"model.{key}: {error.errors()[0]['msg']}") from None
            if isinstance(value, int | float) and value < 0:
                raise ValueError(f"model.{key}: {value} is negative")
        config_class(**self.model)

    @property
    def all_data(self) -> list[Data]:
        return [*(data for stage in self.stages for data in stage.data), *filter(None, [self.dev])]


def recipe_names(folder: Path = RECIPE_FOLDER) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.yaml"))


def find_yaml(name: str | Path, folder: Path, kind: str) -> Path:
    """A built-in file by name, or the user's own."""
    path = folder / f"{name}.yaml" if name in recipe_names(folder) else Path(name)
    if not path.is_file():
        raise FileNotFoundError(
            f"The {kind} {str(name)!r} is not a file, nor one of: {', '.join(recipe_names(folder))}."
        )
    return path


def read_yaml(path: Path, schema: type[_Schema]) -> _Schema:
    try:
        return schema.model_validate(yaml.safe_load(read_text(path)))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ValueError(f"{path}, line {line}: {error.problem}") from None
    except ValidationError as error:
        raise ValueError(f"{path}: {describe(error)}") from None


def load_recipe(name: str | Path) -> Recipe:
    path = find_yaml(name, RECIPE_FOLDER, "recipe")
    return with_paths_from(path, read_yaml(path, Recipe))


def with_paths_from(path: Path, recipe: Recipe) -> Recipe:
    """The paths in a file are relative to it."""
    for data in (*recipe.all_data, *recipe.report):
        data.file = data.file and path.parent / data.file
        data.descriptions = data.descriptions and path.parent / data.descriptions
    for key in ("encoder", "base"):
        if (value := getattr(recipe, key)) not in (None, "default") and (path.parent / value).is_dir():
            setattr(recipe, key, str(path.parent / value))
    return recipe
