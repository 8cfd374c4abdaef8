"""How the thesis's taggers are built and fed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from transformers import AutoTokenizer

from modeling_oie.configuration_tagger import TaggerConfig
from modeling_oie.decoding import ARGUMENT, CONTEXT, IGNORED, OBJECT, RELATION, SUBJECT
from modeling_oie.modeling_tagger import TaggerModel
from modeling_oie.parsers import require_parser
from modeling_oie.parts_of_speech import Reading, main_verbs, parts_of_speech, tagger_inputs
from modeling_oie.statements import Statement
from modeling_oie.train_scripts.alignment import Unaligned
from modeling_oie.train_scripts.examples import Example
from modeling_oie.train_scripts.family import Family, copy_weights, load_encoder, thesis_defaults
from modeling_oie.words import pad


def _build(encoder: str, encoder_options: dict[str, Any], options: dict[str, Any]) -> TaggerModel:
    backbone, tokenizer = load_encoder(encoder, encoder_options), AutoTokenizer.from_pretrained(encoder)
    config = TaggerConfig(backbone.config, hint_token_id=tokenizer.mask_token_id, **options)
    require_parser(config.parser)
    model = TaggerModel(config)
    if config.embedding == "pretrained":
        copy_weights(backbone, model.backbone)
    else:
        copy_weights(backbone.get_input_embeddings(), model.word_pieces)
    return model


def _check(statement: Statement, example: Example) -> None:
    """A participle is learnt without its "was". A noun's fact is lost without its added words."""
    if not statement.relation or "…" in statement.added_words:
        raise Unaligned(f"a tagger cannot add {statement.added_words!r} to a relation")


def _phrases(indices: list[int]) -> list[list[int]]:
    phrases: list[list[int]] = []
    for index in indices:
        if not phrases or phrases[-1][-1] != index - 1:
            phrases.append([])
        phrases[-1].append(index)
    return phrases


def tags_of(statement: Statement, length: int, triples_only: bool) -> list[int]:
    """A well-formed tagging. A slot that has to be one phrase keeps the one with the anchor, or else its longest."""
    slots = [(SUBJECT, statement.subject), (RELATION, statement.relation), (OBJECT, statement.object)]
    if not triples_only:
        slots += [(CONTEXT, statement.context), *((ARGUMENT, indices) for indices in statement.arguments)]
    tags = [0] * length
    for slot, indices in slots:
        phrases = _phrases(indices)
        if triples_only or slot not in (RELATION, CONTEXT):
            phrases = sorted(phrases, key=lambda phrase: (statement.anchor in phrase, len(phrase)))[-1:]
        for phrase in phrases:
            for index in phrase:
                tags[index] = 2 * slot - (index == phrase[0])
    return tags


def _by_hint(example: Example, pos: list[str]) -> dict[int | None, list[Statement]]:
    """The pipeline tries every verb, so those that head no statement are taught to give none."""
    verbs = main_verbs(example.piece.words, pos)
    hinted: dict[int | None, list[Statement]] = {verb: [] for verb in verbs if verb not in example.unsure_words}
    for statement in example.statements:
        own = [verb for verb in verbs if verb in statement.relation]
        hint = statement.anchor if statement.anchor in own or not own else own[-1]
        hinted.setdefault(hint, []).append(statement)
    return hinted or {None: []}


def _collate(examples: Sequence[Example], config: TaggerConfig) -> dict[str, torch.Tensor]:
    new = [example for example in examples if example.pos is None]
    for example, pos in zip(new, parts_of_speech([example.piece for example in new], config.parser), strict=True):
        example.pos = pos
    readings: list[Reading] = []
    taggings, rows = [], []
    for example in examples:
        pos, length = example.pos or [], len(example.piece.words)
        for hint, statements in (_by_hint(example, pos) if config.hinting else {None: example.statements}).items():
            own = [tags_of(statement, length, config.triples_only) for statement in statements] or [[0] * length]
            taggings += own
            rows += [len(readings)] * len(own)
            readings.append(Reading(example.piece, pos, hint))
    return {
        **{name: torch.from_numpy(array) for name, array in tagger_inputs(readings, config.hint_token_id).items()},
        "tag_labels": torch.from_numpy(pad(taggings, IGNORED)),
        "label_rows": torch.tensor(rows),
        "word_count": torch.tensor(sum(len(example.piece.words) for example in examples)),
    }


TAGGER = Family(
    TaggerConfig, _build, _collate, _check, recipe_defaults=partial(thesis_defaults, "albert/albert-base-v2")
)
