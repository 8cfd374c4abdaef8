"""What the training loop needs to know about a model family. A new family adds an entry to `FAMILIES`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import AutoModel, PreTrainedModel

from modeling_oie.configuration_anchor import AnchorConfig
from modeling_oie.decoding import TAGS
from modeling_oie.modeling_anchor import AnchorModel
from modeling_oie.statements import Statement
from modeling_oie.train_scripts.examples import Example
from modeling_oie.words import Piece, model_inputs, pad

_IGNORED = -100


@dataclass(frozen=True)
class Family:
    config_class: type
    # From an encoder's name, changes to its config, and the family's own config options.
    build: Callable[[str, dict[str, Any], dict[str, Any]], PreTrainedModel]
    collate: Callable[[Sequence[Example], Any], dict[str, torch.Tensor]]  # the arguments of `forward`, with labels
    anchor_hints: Callable[[Any, Piece], list[float]]


def _build_anchor(encoder: str, encoder_options: dict[str, Any], options: dict[str, Any]) -> PreTrainedModel:
    backbone = AutoModel.from_pretrained(encoder, dtype=torch.float32, use_safetensors=True, **encoder_options)
    model = AnchorModel(AnchorConfig(backbone.config, **options))
    weights = backbone.state_dict()
    model.backbone.load_state_dict({name: weights[name] for name in model.backbone.state_dict()})
    with torch.no_grad():
        model.shape_embeddings.weight.zero_()  # the encoder starts out as it was pretrained
        model.anchor_head.bias.fill_(-2.0)  # about one word in nine is an anchor
    return model


def _tags(statement: Statement, length: int) -> list[int]:
    tags = [0] * length
    arguments = [("argument", indices) for indices in statement.arguments]
    slots = [("subject", statement.subject), ("relation", statement.relation), ("object", statement.object)]
    for name, indices in [*slots, *arguments, ("context", statement.context)]:
        begin = TAGS.index(f"B-{name}")
        for position, index in enumerate(indices):
            tags[index] = begin + (position > 0)
    return tags


def _collate_anchor(examples: Sequence[Example], config: AnchorConfig) -> dict[str, torch.Tensor]:
    batch = {name: torch.from_numpy(array) for name, array in model_inputs([e.piece for e in examples]).items()}
    weights = (batch["word_starts"] >= 0).float()
    for row, example in enumerate(examples):
        weights[row, list(set(example.unsure_words) - {statement.anchor for statement in example.statements})] = 0
    labelled = [(row, statement) for row, example in enumerate(examples) for statement in example.statements]
    tags = [_tags(statement, len(examples[row].piece.words)) for row, statement in labelled]
    return {
        **batch,
        "anchors": torch.tensor([(row, s.anchor) for row, s in labelled], dtype=torch.long).reshape(-1, 2),
        "anchor_weights": weights,
        "added_labels": torch.tensor([config.added_words.index(s.added_words) for _, s in labelled], dtype=torch.long),
        "tag_labels": torch.from_numpy(pad([*tags, [0] * weights.shape[1]], _IGNORED)[:-1]),
    }


def _anchor_hints(model: AnchorModel, piece: Piece) -> list[float]:
    inputs = {name: torch.from_numpy(array).to(model.device) for name, array in model_inputs([piece]).items()}
    with torch.no_grad():
        return model(**inputs).anchor_logits[0].sigmoid().tolist()


FAMILIES = {"anchor": Family(AnchorConfig, _build_anchor, _collate_anchor, _anchor_hints)}


def family_of(model: PreTrainedModel) -> Family:
    for family in FAMILIES.values():
        if isinstance(model.config, family.config_class):
            return family
    raise ValueError(f"{type(model).__name__} is no OIE model. A recipe names a plain encoder under `encoder`.")
