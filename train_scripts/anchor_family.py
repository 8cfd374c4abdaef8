"""How the default model is built and fed."""

from collections.abc import Sequence
from typing import Any

import torch

from modeling_oie.configuration_anchor import AnchorConfig
from modeling_oie.decoding import IGNORED, TAGS
from modeling_oie.modeling_anchor import AnchorModel
from modeling_oie.statements import Statement
from modeling_oie.train_scripts.alignment import UNPARSED
from modeling_oie.train_scripts.examples import Example, one_per_predicate
from modeling_oie.train_scripts.family import Family, copy_weights, load_encoder
from modeling_oie.words import Piece, model_inputs, pad


def _build(encoder: str, encoder_options: dict[str, Any], options: dict[str, Any]) -> AnchorModel:
    backbone = load_encoder(encoder, encoder_options)
    model = AnchorModel(AnchorConfig(backbone.config, **options))
    copy_weights(backbone, model.backbone)
    with torch.no_grad():
        model.shape_embeddings.weight.zero_()  # the encoder starts out as it was pretrained
        model.anchor_head.bias.fill_(-2.0)  # about one word in nine is an anchor
        if model.config.finds_lists:
            model.list_head.bias.fill_(-3.5)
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


def _collate(examples: Sequence[Example], config: AnchorConfig) -> dict[str, torch.Tensor]:
    batch = {name: torch.from_numpy(array) for name, array in model_inputs([e.piece for e in examples]).items()}
    weights = (batch["word_starts"] >= 0).float()
    for row, example in enumerate(examples):
        weights[row, list(set(example.unsure_words) - {statement.anchor for statement in example.statements})] = 0
    labelled = [(row, statement) for row, example in enumerate(examples) for statement in example.statements]
    added = [config.added_words.index(statement.added_words) for _, statement in labelled]
    for row, example in enumerate(examples if config.finds_lists else []):
        taken = {statement.anchor for statement in example.statements}
        lists = [one for one in example.lists or [] if one.coordinator not in taken]
        labelled += [(row, Statement([], [], [], one.conjuncts, [], "", one.coordinator, 1.0)) for one in lists]
    added += [IGNORED] * (len(labelled) - len(added))
    tags = [_tags(statement, len(examples[row].piece.words)) for row, statement in labelled]
    parses = [example.parse + [UNPARSED] * (weights.shape[1] - len(example.parse)) for example in examples]
    return {
        **batch,
        "parse_labels": torch.tensor(parses),
        "anchors": torch.tensor([(row, s.anchor) for row, s in labelled], dtype=torch.long).reshape(-1, 2),
        "anchor_weights": weights,
        "added_labels": torch.tensor(added, dtype=torch.long),
        "list_weights": (batch["word_starts"] >= 0) * torch.tensor([[float(e.lists is not None)] for e in examples]),
        "tag_labels": torch.from_numpy(pad([*tags, [0] * weights.shape[1]], IGNORED)[:-1]),
    }


def _anchor_hints(model: AnchorModel, piece: Piece) -> list[float]:
    inputs = {name: torch.from_numpy(array).to(model.device) for name, array in model_inputs([piece]).items()}
    with torch.no_grad():
        return model(**inputs).anchor_logits[0].sigmoid().tolist()


ANCHOR = Family(AnchorConfig, _build, _collate, one_per_predicate, _anchor_hints)
