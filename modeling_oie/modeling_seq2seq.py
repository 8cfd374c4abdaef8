"""Gurnee and Gu's encoder-decoder Transformer, with the several tuples that their section 6.4 proposes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import LogitsProcessor, LogitsProcessorList, MarianMTModel
from transformers.modeling_outputs import BaseModelOutput
from transformers.utils import ModelOutput

from .configuration_seq2seq import Seq2SeqConfig
from .linear_form import END, SPARE_LENGTH, START, UNKNOWN, Written, statements_from, words_of_tokens
from .modeling_base import OIEPreTrainedModel
from .statements import Statement
from .words import Piece, model_inputs

_FIRST_TOKEN_FLOOR = 0.05  # beside the likeliest, a first token needs this probability to start a tuple
_LENGTH_GROUPS = 3  # tuples are decoded in groups of like length, to save on padding


@dataclass
class Seq2SeqOutput(ModelOutput):
    loss: Tensor | None = None
    token_states: Tensor | None = None


class _GreedyWatcher(LogitsProcessor):
    """Notes the probability of each greedy choice. With `allowed`, a row takes a token only that many times."""

    def __init__(self, allowed: Tensor | None) -> None:
        self.allowed = allowed
        self.probabilities: list[Tensor] = []

    def __call__(self, input_ids: Any, scores: Any) -> Any:
        if self.allowed is not None:
            self.allowed[torch.arange(len(input_ids), device=input_ids.device), input_ids[:, -1]] -= 1
            scores = scores.masked_fill(self.allowed <= 0, -torch.inf)
        self.probabilities.append(scores.softmax(-1).amax(-1))
        return scores


class Seq2SeqModel(OIEPreTrainedModel):
    """Translates a sentence into its tuples, token by token. It needs no parser."""

    config_class = Seq2SeqConfig
    _supports_sdpa = True

    def __init__(self, config: Seq2SeqConfig) -> None:
        super().__init__(config)
        self.backbone: Any = MarianMTModel(config.backbone_config)  # type: ignore[arg-type]
        self.post_init()

    def get_input_embeddings(self) -> nn.Embedding:
        return self.backbone.get_input_embeddings()

    def get_output_embeddings(self) -> nn.Linear:
        return self.backbone.lm_head

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        labels: Tensor | None = None,
        label_rows: Tensor | None = None,
        word_count: Tensor | None = None,
    ) -> Seq2SeqOutput:
        """Encodes the sentences. With `labels`, tuples of the sentences in `label_rows`, it gives the loss per word."""
        states = self.backbone.get_encoder()(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        if labels is None or label_rows is None:
            return Seq2SeqOutput(token_states=states)
        lengths, losses = (labels >= 0).sum(1), []
        for own in filter(len, lengths.argsort(stable=True).tensor_split(_LENGTH_GROUPS)):
            rows, targets = label_rows[own], labels[own, : lengths[own[-1]]]
            inputs = functional.pad(targets[:, :-1].clamp(min=0), (1, 0), value=self.config.first_marker_id + START)
            decoded = self._decode(inputs, states[rows], attention_mask[rows])
            losses.append(self._loss(decoded, targets, input_ids[rows].masked_fill(attention_mask[rows] == 0, -1)))
        total = torch.stack(losses).sum()
        return Seq2SeqOutput(loss=total / (lengths.sum() if word_count is None else word_count), token_states=states)

    def _decode(self, inputs: Tensor, states: Tensor, attention_mask: Tensor) -> Tensor:
        return self.backbone.get_decoder()(
            input_ids=inputs, encoder_hidden_states=states, encoder_attention_mask=attention_mask, use_cache=False
        ).last_hidden_state

    def _loss(self, decoded: Tensor, targets: Tensor, sentences: Tensor) -> Tensor:
        counts, smoothing = targets >= 0, self.config.label_smoothing
        if not self.config.constrained:
            logits = self.backbone.lm_head(decoded[counts]).float()
            return functional.cross_entropy(logits, targets[counts], reduction="sum", label_smoothing=smoothing)
        # Only the tokens that decoding will allow are scored, which saves most of a small model's work.
        always = torch.tensor(self._free_tokens(), device=targets.device).expand(len(targets), -1)
        ids = torch.cat([always, sentences, targets], 1).sort().values
        is_candidate = (ids >= 0) & (ids != functional.pad(ids[:, :-1], (1, 0), value=-1))
        logits = (decoded @ self.backbone.lm_head.weight[ids.clamp(min=0)].mT).float()
        surprises = -logits.masked_fill(~is_candidate[:, None], -torch.inf).log_softmax(-1)
        shares = is_candidate[:, None] * (
            (1 - smoothing) * (ids[:, None] == targets[..., None]) + smoothing / is_candidate.sum(1)[:, None, None]
        )
        return (shares * surprises.masked_fill(~is_candidate[:, None], 0))[counts].sum()

    def _free_tokens(self) -> list[int]:
        """Those that constrained decoding allows in every sentence."""
        return [*self.config.added_token_ids, *(self.config.first_marker_id + marker for marker in range(UNKNOWN))]

    def _allowed(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        """How often each row may write each token."""
        allowed = input_ids.new_zeros(len(input_ids), self.backbone.config.vocab_size, dtype=torch.int16)
        allowed[:, self._free_tokens()] = 2 * self.config.max_piece_tokens
        return allowed.scatter_add(1, input_ids, attention_mask.short())

    @torch.inference_mode()
    def write(self, pieces: Sequence[Piece]) -> list[list[tuple[Written, float]]]:
        """Each piece's tuples as generated, malformed ones too, with their confidence."""
        config, arrays = self.config, model_inputs(pieces)
        input_ids, mask = (torch.from_numpy(arrays[name]).to(self.device) for name in ("input_ids", "attention_mask"))
        states, end = self(input_ids, mask).token_states, config.first_marker_id + END
        allowed = self._allowed(input_ids, mask) if config.constrained else None
        start = torch.full_like(input_ids[:, :1], config.first_marker_id + START)
        logits = self.backbone.lm_head(self._decode(start, states, mask)[:, 0]).float()
        logits = logits if allowed is None else logits.masked_fill(allowed <= 0, -torch.inf)
        likelihoods, firsts = logits.softmax(-1).topk(config.first_tokens)
        starts_tuple = (likelihoods >= likelihoods[:, :1].clamp(max=_FIRST_TOKEN_FLOOR)) & (firsts != end)
        rows = starts_tuple.nonzero()[:, 0]
        found: list[list[tuple[Written, float]]] = [[] for _ in pieces]
        if not len(rows):
            return found
        watcher = _GreedyWatcher(None if allowed is None else allowed[rows])
        sequences = self.backbone.generate(
            encoder_outputs=BaseModelOutput(states[rows]),
            attention_mask=mask[rows],
            decoder_input_ids=torch.cat([start[rows], firsts[starts_tuple, None]], 1),
            logits_processor=LogitsProcessorList([watcher]),
            max_new_tokens=input_ids.shape[1] + SPARE_LENGTH,
        )
        probabilities = torch.stack([likelihoods[starts_tuple], *watcher.probabilities], 1).tolist()
        for row, tokens, own in zip(rows.tolist(), sequences[:, 1:].tolist(), probabilities, strict=True):
            tokens = tokens[: len(pieces[row].token_ids) + SPARE_LENGTH]
            length = tokens.index(end) + 1 if end in tokens else len(tokens)
            written = words_of_tokens(tokens[:length], pieces[row], config.first_marker_id)
            found[row].append((written, self._confidence(own[:length])))
        return found

    def _confidence(self, probabilities: list[float]) -> float:
        if self.config.confidence == "percentile":
            return float(np.percentile(probabilities, self.config.percentile))
        if self.config.confidence == "mean":
            return sum(probabilities) / len(probabilities)
        return min(probabilities) if self.config.confidence == "minimum" else 1.0

    def predict(self, pieces: Sequence[Piece]) -> list[list[Statement]]:
        return list(map(statements_from, self.write(pieces), pieces))
