"""The sequence taggers of Mtumbuka's thesis, chapter 3: an embedding, an encoding and a prediction block."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.utils import ModelOutput

from .configuration_tagger import TaggerConfig
from .decoding import without_near_duplicates
from .encoding_blocks import BiLSTMCNNEncoding, BiLSTMEncoding, NoEncoding, TransformerEncoding
from .modeling_base import EmbedderModel
from .parts_of_speech import POS_IDS, Reading, main_verbs, parts_of_speech, tagger_inputs
from .prediction_blocks import CRFPrediction, LSTMPrediction, MLPPrediction
from .span_block import SpanPrediction
from .statements import Statement
from .tagger_decoding import statements_of
from .words import Piece

_PREDICTIONS = {"mlp": MLPPrediction, "lstm": LSTMPrediction, "crf": CRFPrediction, "span": SpanPrediction}
_TOKENS_PER_PASS = 2048  # hinting reads a piece once for each verb, and a search keeps many taggings of each reading


@dataclass
class TaggerOutput(ModelOutput):
    loss: Tensor | None = None
    tags: Tensor | None = None  # rows × config.best_taggings × words, indices into TAGS
    log_probabilities: Tensor | None = None  # rows × config.best_taggings; -inf where a row has fewer taggings


def _encoding_block(input_size: int, config: TaggerConfig) -> Any:
    sizes = input_size, config.hidden_size, config.encoding_layers, config.dropout
    if config.encoding == "transformer":
        return TransformerEncoding(*sizes, config.attention_heads, config.attention_head_size, config.feed_forward_size)
    if config.encoding == "none":
        return NoEncoding(input_size)
    return BiLSTMEncoding(*sizes) if config.encoding == "bilstm" else BiLSTMCNNEncoding(*sizes)


class TaggerModel(EmbedderModel):
    """Gives each tagging of a sentence a probability. The likeliest distinct ones are its statements."""

    config_class = TaggerConfig
    _supports_sdpa = True
    head_names = ("pos_embeddings", "encoding", "prediction")

    def __init__(self, config: TaggerConfig) -> None:
        super().__init__(config)
        sizes = config.backbone_config
        width = self._add_token_embeddings(getattr(sizes, "embedding_size", sizes.hidden_size))
        self.pos_embeddings = nn.Embedding(len(POS_IDS), config.pos_size)
        self.encoding = _encoding_block(width + config.pos_size, config)
        self.prediction: Any = _PREDICTIONS[config.prediction](self.encoding.output_size, config)
        self.dropout = nn.Dropout(config.dropout)
        self.post_init()

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        pos_ids: Tensor,
        word_starts: Tensor,
        tag_labels: Tensor | None = None,
        label_rows: Tensor | None = None,
        word_count: Tensor | None = None,
    ) -> TaggerOutput:
        """Gives each row's best taggings or, with `tag_labels`, their loss.

        `label_rows` says which row each tagging is of. The loss is per `word_count`, or else per labelled word.
        """
        # The parts come at very different scales, and each is brought to 1.
        parts = self._embed_tokens(input_ids, attention_mask), self.pos_embeddings(pos_ids)
        embedded = torch.cat([functional.layer_norm(part, part.shape[-1:]) for part in parts], -1)
        tokens = self.encoding(self.dropout(embedded), attention_mask.sum(1))
        words = tokens[torch.arange(len(tokens), device=tokens.device)[:, None], word_starts]
        if tag_labels is None:
            tags, log_probabilities = self.prediction.search(
                words, (word_starts >= 0).sum(1), self.config.best_taggings
            )
            return TaggerOutput(tags=tags, log_probabilities=log_probabilities)
        losses = self.prediction(words if label_rows is None else words[label_rows], tag_labels)
        return TaggerOutput(loss=losses.sum() / ((tag_labels >= 0).sum() if word_count is None else word_count))

    @torch.inference_mode()
    def predict(self, pieces: Sequence[Piece]) -> list[list[Statement]]:
        readings = [
            (number, Reading(piece, pos, hint))
            for number, (piece, pos) in enumerate(zip(pieces, parts_of_speech(pieces, self.config.parser), strict=True))
            for hint in (main_verbs(piece.words, pos) if self.config.hinting else [None])
        ]
        found: list[list[Statement]] = [[] for _ in pieces]
        size = max(_TOKENS_PER_PASS // max(len(piece.token_ids) for piece in pieces), 1)
        for start in range(0, len(readings), size):
            batch = readings[start : start + size]
            inputs = tagger_inputs([reading for _, reading in batch], self.config.hint_token_id)
            output = self(**{name: torch.from_numpy(array).to(self.device) for name, array in inputs.items()})
            shares = output.log_probabilities.softmax(-1).tolist()
            for (number, reading), taggings, row in zip(batch, output.tags.tolist(), shares, strict=True):
                found[number] += statements_of(reading, taggings, row)
        return list(map(without_near_duplicates, found))
