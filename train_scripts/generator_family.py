"""How the thesis's generator is built and fed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch

from modeling_oie.configuration_generator import GeneratorConfig
from modeling_oie.decoding import IGNORED
from modeling_oie.modeling_generator import Discriminator, GeneratorModel
from modeling_oie.parsers import require_parser
from modeling_oie.syntax import generator_inputs, syntax_of
from modeling_oie.train_scripts.examples import Example, written_tuples
from modeling_oie.train_scripts.family import Family, copy_weights, load_encoder, thesis_defaults
from modeling_oie.words import pad


def _build(encoder: str, encoder_options: dict[str, Any], options: dict[str, Any]) -> GeneratorModel:
    backbone = load_encoder(encoder, encoder_options)
    config = GeneratorConfig(backbone.config, **options)
    require_parser(config.parser)
    model = GeneratorModel(config)
    if config.embedding == "pretrained":
        copy_weights(backbone, model.backbone)
    if config.discriminator:
        model.discriminator = Discriminator(config)
    return model


def _collate(examples: Sequence[Example], config: GeneratorConfig) -> dict[str, torch.Tensor]:
    new = [example for example in examples if example.syntax is None]
    for example, syntax in zip(new, syntax_of([example.piece for example in new], config.parser), strict=True):
        example.syntax = syntax
    sentences = [example.piece.word_tokens() for example in examples]
    inputs = generator_inputs(
        [example.piece for example in examples],
        [example.syntax for example in examples if example.syntax],
        [config.extended_ids(sentence, sentence) for sentence in sentences],
    )
    tuples = written_tuples(examples, config.triples_only)
    inputs["labels"] = pad([config.extended_ids(written, sentences[row]) for row, written in tuples], IGNORED)
    batch = {name: torch.from_numpy(array) for name, array in inputs.items()}
    return {**batch, "label_rows": torch.tensor([row for row, _ in tuples])}


GENERATOR = Family(
    GeneratorConfig,
    _build,
    _collate,
    recipe_defaults=partial(thesis_defaults, "google/electra-small-discriminator"),
    adds_any_words=True,
)
