"""How the fact-aware encoder is built and fed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from modeling_oie.configuration_knowledge import KnowledgeConfig
from modeling_oie.modeling_knowledge import KnowledgeModel
from modeling_oie.train_scripts.family import Family, copy_weights
from modeling_oie.words import pad

Tokens = tuple[int, ...]


class Fact(NamedTuple):
    """A triple's descriptions, and that of a random entity, which the whole batch uses for its negative samples."""

    head: Tokens
    relation: Tokens
    tail: Tokens
    stranger: Tokens

    @property
    def length(self) -> int:
        return max(map(len, self))

    @property
    def content(self) -> Any:
        return self

    targets = weight = 1  # type: ignore[misc]


def load_masked_lm(name: str, **options: Any) -> Any:
    """An encoder that has no masked-word head, such as ELECTRA's discriminator, gets a new one."""
    return AutoModelForMaskedLM.from_pretrained(name, dtype=torch.float32, use_safetensors=True, **options)


def _build(encoder: str, encoder_options: dict[str, Any], options: dict[str, Any]) -> KnowledgeModel:
    masked_lm, tokenizer = load_masked_lm(encoder, **encoder_options), AutoTokenizer.from_pretrained(encoder)
    model = KnowledgeModel(KnowledgeConfig(masked_lm.config, mask_token_id=tokenizer.mask_token_id, **options))
    copy_weights(masked_lm, model.masked_lm)
    return model


def padded(texts: Sequence[Sequence[int]]) -> dict[str, torch.Tensor]:
    mask = pad([[1] * len(text) for text in texts])
    return {"input_ids": torch.from_numpy(pad(texts)), "attention_mask": torch.from_numpy(mask)}


def _collate(facts: Sequence[Fact], config: KnowledgeConfig) -> dict[str, torch.Tensor]:
    rows: dict[Tokens, int] = {}
    width = 4 if config.negative_kind == "random" else 3
    table = torch.tensor([[rows.setdefault(text, len(rows)) for text in fact[:width]] for fact in facts])
    return {**padded(list(rows)), "triples": table[:, :3], "strangers": table[:, -1]}


_RECIPE_DEFAULTS = {"learning_rate": 5e-5, "freeze_word_embeddings": False}
KNOWLEDGE = Family(KnowledgeConfig, _build, _collate, recipe_defaults=lambda _: _RECIPE_DEFAULTS)
