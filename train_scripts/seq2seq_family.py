"""How Gurnee and Gu's Transformer is built and fed."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoTokenizer

from modeling_oie.configuration_anchor import ADDED_WORDS
from modeling_oie.configuration_seq2seq import Seq2SeqConfig
from modeling_oie.decoding import IGNORED
from modeling_oie.modeling_seq2seq import Seq2SeqModel
from modeling_oie.train_scripts.examples import Example, written_tuples
from modeling_oie.train_scripts.family import Family, load_encoder
from modeling_oie.words import WordEncoder, model_inputs, pad

_POSITION_SHARE = 0.25
_QUIET_START = 0.25
_RECIPE_DEFAULTS = {
    "encoder": "openai-community/openai-gpt",
    "weight_decay": 0.0,
    "freeze_word_embeddings": False,
}


def _build(encoder: str, encoder_options: dict[str, Any], options: dict[str, Any]) -> Seq2SeqModel:
    """Only the tokenizer and the token embeddings are the `encoder`'s."""
    pretrained = load_encoder(encoder, encoder_options).get_input_embeddings().weight.detach()
    words = WordEncoder(AutoTokenizer.from_pretrained(encoder).backend_tokenizer, 16)
    added = {token for word in " ".join(ADDED_WORDS).replace("…", "").split() for token in words.tokens_of(word)}
    model = Seq2SeqModel(Seq2SeqConfig(first_marker_id=len(pretrained), added_token_ids=sorted(added), **options))
    with torch.no_grad():
        table = model.get_input_embeddings().weight
        # The dimensions of the quickest sinusoids start free of words, which would drown the positions there.
        for_words = torch.arange(table.shape[1]) % math.ceil(table.shape[1] / 2) >= table.shape[1] * _POSITION_SHARE / 2
        fitted = _principal_components(pretrained, int(for_words.sum()))
        table[: len(fitted), for_words.nonzero()[: fitted.shape[1], 0]] = fitted
        table.copy_(torch.nn.functional.normalize(table * for_words))  # the Transformer scales them to a deviation of 1
        _start_as_copier(model)
    return model


def _start_as_copier(model: Seq2SeqModel) -> None:
    """Random weights take very long to find how to copy a word, which is most of this task.

    So each layer starts by changing little, and attention to the sentence by passing on what it looks at.
    """
    for name, weight in model.named_parameters():
        if name.endswith(("out_proj.weight", "fc2.weight")):
            weight.mul_(_QUIET_START)
        if "encoder_attn." in name and name.endswith(("v_proj.weight", "out_proj.weight")):
            weight.copy_(torch.eye(len(weight)))
        if "encoder_attn." in name and name.endswith("k_proj.weight"):
            key = weight
        if "encoder_attn." in name and name.endswith("q_proj.weight"):
            weight.copy_(key)


def _principal_components(vectors: torch.Tensor, size: int) -> torch.Tensor:
    """Whitened, so that a few strong components do not make unrelated words look alike."""
    components = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False).U[:, :size]
    return components * len(vectors) ** 0.5


def _collate(examples: Sequence[Example], config: Seq2SeqConfig) -> dict[str, torch.Tensor]:
    inputs, tuples = (
        model_inputs([example.piece for example in examples]),
        written_tuples(examples, config.triples_only),
    )
    labels = [
        [token for item in written for token in ([config.first_marker_id + item] if isinstance(item, int) else item)]
        for _, written in tuples
    ]
    return {
        **{name: torch.from_numpy(inputs[name]) for name in ("input_ids", "attention_mask")},
        "labels": torch.from_numpy(pad(labels, IGNORED)),
        "label_rows": torch.tensor([row for row, _ in tuples]),
        "word_count": torch.tensor(sum(len(example.piece.words) for example in examples)),
    }


SEQ2SEQ = Family(Seq2SeqConfig, _build, _collate, recipe_defaults=lambda _: _RECIPE_DEFAULTS, adds_any_words=True)
