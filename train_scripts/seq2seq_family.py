"""How Gurnee and Gu's Transformer is built and fed."""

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
        fitted = _principal_components(pretrained, table.shape[1])
        table[: len(fitted), : fitted.shape[1]] = fitted
        table.copy_(torch.nn.functional.normalize(table))  # the Transformer scales them to a deviation of 1
    return model


def _principal_components(vectors: torch.Tensor, size: int) -> torch.Tensor:
    centred = vectors - vectors.mean(0)
    return centred if size >= vectors.shape[1] else centred @ torch.linalg.eigh(centred.T @ centred)[1][:, -size:]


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
