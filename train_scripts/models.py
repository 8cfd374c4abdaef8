"""Make the model that a recipe trains, and save it."""

import copy
import tempfile
from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer

from modeling_oie.loading import load_pipeline
from modeling_oie.train_scripts.families import FAMILIES
from modeling_oie.train_scripts.recipe import Recipe


def initial_model(recipe: Recipe) -> tuple[Any, Any]:
    """The model, before any adapter is added, and its tokenizer."""
    if recipe.base:
        base = load_pipeline(recipe.base, device="cpu")
        model, tokenizer = base.model, base.tokenizer
    else:
        model = FAMILIES[recipe.family].build(str(recipe.encoder), recipe.model)
        tokenizer = AutoTokenizer.from_pretrained(recipe.encoder)
    model.get_input_embeddings().requires_grad_(not recipe.freeze_word_embeddings)
    return model.eval(), tokenizer


def save_model(model: Any, tokenizer: Any, recipe: Recipe, folder: Path) -> None:
    """Files are moved into place whole, so a kill never leaves half a model."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=".saving-") as staging:
        if recipe.half_size_weights:
            copy.deepcopy(model).half().save_pretrained(staging)
            model.config.dtype = torch.float32  # loaded in full precision, which CPUs run much faster
            model.config.architectures = [type(model).__name__]
            model.config.save_pretrained(staging)
        else:
            model.save_pretrained(staging)
        tokenizer.save_pretrained(staging)
        for file in Path(staging).iterdir():
            file.replace(folder / file.name)
