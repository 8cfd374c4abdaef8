"""What the training loop needs to know about a model family."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import AutoModel, PreTrainedModel

from modeling_oie.train_scripts.examples import Check
from modeling_oie.words import Piece


@dataclass(frozen=True)
class Family:
    config_class: type
    # From an encoder's name, changes to its config, and the family's own config options.
    build: Callable[[str, dict[str, Any], dict[str, Any]], PreTrainedModel]
    collate: Callable[[Sequence[Any], Any], dict[str, torch.Tensor]]  # the arguments of `forward`, with labels
    check: Check = lambda statement, example: None
    anchor_hints: Callable[[Any, Piece], list[float]] | None = None
    # From the family's config options: its own defaults for keys of a recipe and of a stage.
    recipe_defaults: Callable[[Mapping[str, Any]], dict[str, Any]] = lambda options: {}
    adds_any_words: bool = False  # to a relation; or else only those of a fixed list


def thesis_defaults(encoder: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Tables A.2 and B.11. The thesis never unfroze an encoder, which that learning rate would ruin."""
    is_tuned = options.get("embedding", "pretrained") == "pretrained" and not options.get("freeze_backbone", True)
    return {
        "encoder": encoder,
        "batch_size": 128,
        "learning_rate": 5e-5 if is_tuned else 5e-4,
        "head_learning_rate": 5e-4,
        "max_gradient_norm": 2.0,
        "weight_decay": 1e-5,
        "freeze_word_embeddings": False,
    }


def load_encoder(name: str, options: dict[str, Any]) -> Any:
    return AutoModel.from_pretrained(name, dtype=torch.float32, use_safetensors=True, **options)


def copy_weights(source: torch.nn.Module, target: torch.nn.Module) -> None:
    """The target may lack parts of the source, such as a pooler."""
    weights = source.state_dict()
    target.load_state_dict({name: weights[name] for name in target.state_dict()})
