"""Make the model that a recipe trains, and merge a trained adapter."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer

from modeling_oie.adapters import plain_copy
from modeling_oie.card import model_card
from modeling_oie.checkpoint import has_adapter, save_checkpoint
from modeling_oie.files import empty_folder
from modeling_oie.loading import load_pipeline
from modeling_oie.train_scripts.encoder_cache import cache_frozen_outputs
from modeling_oie.train_scripts.families import FAMILIES
from modeling_oie.train_scripts.parse_head import ParseHead
from modeling_oie.train_scripts.recipe import Lora, Recipe


def initial_model(recipe: Recipe) -> tuple[Any, Any]:
    """The model, ready to train, and its tokenizer."""
    if recipe.base:
        base = load_pipeline(recipe.base, device="cpu")
        model, tokenizer = plain_copy(base.model) if has_adapter(base.model) else base.model, base.tokenizer
    else:
        model = FAMILIES[recipe.family].build(str(recipe.encoder), recipe.encoder_options, recipe.model)
        tokenizer = AutoTokenizer.from_pretrained(recipe.encoder)
    model.config.provenance = None
    if recipe.parse_loss:
        model.parse_head = ParseHead(model.config.backbone_config.hidden_size, recipe.parse_loss)
    if recipe.lora:
        _add_adapter(model, recipe.lora)
    elif model.frozen_backbone:
        model.frozen_backbone.requires_grad_(False)
    elif recipe.freeze_word_embeddings:
        model.get_input_embeddings().requires_grad_(False)
    if recipe.cache_encoder and not recipe.lora:
        cache_frozen_outputs(model)
    return model.eval(), tokenizer


def _add_adapter(model: Any, lora: Lora) -> None:
    from peft import LoraConfig

    pretrained = {
        name: part
        for name, part in model.named_modules()
        if name.split(".")[0] not in model.head_names and f"{name}.weight" not in model.all_tied_weights_keys
    }
    linear, tables = (
        [name for name, part in pretrained.items() if isinstance(part, kind)]
        for kind in (torch.nn.Linear, torch.nn.Embedding)
    )
    model.add_adapter(
        LoraConfig(
            r=lora.rank,
            lora_alpha=lora.alpha,
            lora_dropout=lora.dropout,
            target_modules=linear or tables,
            modules_to_save=list(model.head_names),
        )
    )


def merge_adapter(adapter: str | Path, output: str | Path) -> None:
    """Write a plain checkpoint, which needs no peft."""
    loaded = load_pipeline(str(adapter), device="cpu")
    if not has_adapter(loaded.model):
        raise ValueError(f"{adapter} holds no adapter.")
    save_checkpoint(plain_copy(loaded.model), loaded.tokenizer, empty_folder(output))
    Path(output, "README.md").write_text(model_card(loaded.model.config), encoding="utf-8")
