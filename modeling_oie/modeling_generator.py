"""The generator of Mtumbuka's thesis, chapter 4: an embedder, an optional encoder and a pointer-generator."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.utils import ModelOutput

from .configuration_generator import GeneratorConfig
from .decoder_blocks import Cache, FeedbackTransformer
from .encoding_blocks import BiLSTMEncoding, GraphAttentionEncoding, TransformerEncoding
from .linear_form import SPARE_LENGTH, START, Written, statements_from
from .modeling_base import EmbedderModel
from .parts_of_speech import POS_IDS
from .pointer_generator import PointerGenerator, Source, Steps
from .statements import Statement
from .syntax import DEPENDENCY_IDS, generator_inputs, syntax_of
from .tuple_search import best_sequences
from .words import Piece

_TINY = 1e-12  # keeps the logarithm of a probability finite
_LENGTH_GROUPS = 2  # tuples are decoded in groups of like length, since each step costs as much for padding


@dataclass
class GeneratorOutput(ModelOutput):
    loss: Tensor | None = None
    discriminator_loss: Tensor | None = None  # its share of `loss`
    word_states: Tensor | None = None


def _transformer(input_size: int, layers: int, config: GeneratorConfig) -> TransformerEncoding:
    heads = config.attention_heads, config.attention_head_size, config.feed_forward_size
    return TransformerEncoding(input_size, config.hidden_size, layers, config.dropout, *heads)


class _FeedbackEmbedder(FeedbackTransformer):
    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:  # type: ignore[override]
        return super().forward(states, [])[0][:, 0]


def _embedder(config: GeneratorConfig) -> Any:
    size, layers = config.hidden_size, config.embedding_layers
    if config.embedding == "bilstm":
        return BiLSTMEncoding(size, size // 2, layers, config.dropout)
    if config.embedding == "feedback":
        return _FeedbackEmbedder(size, layers, config.dropout, config.feedback_heads, config.feed_forward_size)
    return _transformer(size, layers, config)


class Discriminator(nn.Module):
    """Section 4.3.4: is each generated word in the gold tuple?"""

    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__()
        self.encoding = _transformer(config.hidden_size, config.discriminator_layers, config)
        self.word_score = nn.Linear(config.hidden_size, 1)
        self.output = nn.Linear(2 * config.hidden_size, 1)

    def forward(self, generated: Tensor, lengths: Tensor, source: Source) -> Tensor:
        weights = self.word_score(source.states).masked_fill(source.word_ids[..., None] < 0, -torch.inf).softmax(1)
        states, context = self.encoding(generated, lengths), (weights * source.states).sum(1, keepdim=True)
        return self.output(torch.cat([states, context.expand_as(states)], -1)).squeeze(-1).float()


class GeneratorModel(EmbedderModel):
    """Writes a tuple word by word, copying from the sentence or drawing on a vocabulary."""

    config_class = GeneratorConfig
    _supports_sdpa = True
    head_names = ("pos_embeddings", "dependency_embeddings", "joining", "encoding", "pointer")
    training_only = ("discriminator",)

    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        width = self._add_token_embeddings(size)
        self.embedder = None if config.embedding == "pretrained" else _embedder(config)
        self.pos_embeddings = nn.Embedding(len(POS_IDS), config.pos_size)
        self.dependency_embeddings = nn.Embedding(len(DEPENDENCY_IDS), config.dependency_size)
        joined = width + config.pos_size + config.dependency_size
        self.joining = nn.Sequential(nn.Dropout(config.dropout), nn.Linear(joined, size), nn.LayerNorm(size))
        self.encoding: Any = nn.Identity()
        if config.encoding == "transformer":
            self.encoding = _transformer(size, config.encoding_layers, config)
        elif config.encoding == "graph":
            heads = config.attention_heads, config.attention_head_size
            self.encoding = GraphAttentionEncoding(size, config.encoding_layers, config.dropout, *heads)
        self.pointer: Any = PointerGenerator(config)
        self.discriminator: Discriminator | None = None  # training a new model adds it
        self.post_init()

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        word_starts: Tensor,
        pos_ids: Tensor,
        dependency_ids: Tensor,
        heads: Tensor,
        word_ids: Tensor,
        labels: Tensor | None = None,
        label_rows: Tensor | None = None,
    ) -> GeneratorOutput:
        """Encodes the sentences. With `labels`, tuples of the sentences in `label_rows`, it gives the loss per word."""
        tokens = self._embed_tokens(input_ids, attention_mask)
        if self.embedder:
            tokens = self.embedder(functional.layer_norm(tokens, tokens.shape[-1:]), attention_mask.sum(1))
        words = tokens[torch.arange(len(tokens), device=tokens.device)[:, None], word_starts]
        parts = words, self.pos_embeddings(pos_ids), self.dependency_embeddings(dependency_ids)
        states = self.joining(torch.cat([functional.layer_norm(part, part.shape[-1:]) for part in parts], -1))
        is_word = word_ids >= 0
        if self.config.encoding == "transformer":
            states = self.encoding(states, is_word.sum(1))
        elif self.config.encoding == "graph":
            states = self.encoding(states, visibility(heads, is_word))
        if labels is None or label_rows is None:
            return GeneratorOutput(word_states=states)
        source, lengths = self.pointer.source(states, word_ids), (labels >= 0).sum(1)
        groups = [group for group in lengths.argsort(stable=True).tensor_split(_LENGTH_GROUPS) if len(group)]
        losses = [self._losses(labels[own, : lengths[own[-1]]], source.take(label_rows[own])) for own in groups]
        writing, judging = torch.stack(losses).sum(0) / is_word.sum()
        return GeneratorOutput(loss=writing + judging, discriminator_loss=judging, word_states=states)

    def _losses(self, labels: Tensor, source: Source) -> Tensor:
        """The generator's and the discriminator's, of section 4.3.5."""
        counts = labels >= 0
        steps, _ = self.pointer(self._decoder_inputs(labels, source), source, [])
        word_ids = source.word_ids[:, None].expand_as(steps.attention)
        probabilities = self.pointer.probabilities(Steps(*(part[counts] for part in steps)), word_ids[counts])
        writing = -(probabilities.gather(1, labels[counts, None]) + _TINY).log().sum()
        if self.config.coverage:
            writing = writing + self.config.coverage_weight * steps.overlap[counts].sum()
        if not self.discriminator:
            return torch.stack([writing, torch.zeros_like(writing)])
        likelihood, chosen = probabilities.max(-1)
        generated = torch.zeros_like(labels).masked_scatter(counts, chosen)
        # Choosing has no gradient. This factor is 1, and carries the gradient to the chosen word's probability.
        factor = torch.ones_like(steps.overlap).masked_scatter(counts, 1 + likelihood - likelihood.detach())
        logits = self.discriminator(factor[..., None] * self.pointer.embed(generated, source), counts.sum(1), source)
        is_real = (generated[..., None] == labels[:, None]).any(-1).float()
        judging = functional.binary_cross_entropy_with_logits(logits[counts], is_real[counts], reduction="sum")
        return torch.stack([writing, judging])

    @torch.no_grad()
    def _decoder_inputs(self, labels: Tensor, source: Source) -> Tensor:
        """Each is the gold word before, or else, as often as `teacher_forcing` leaves, the model's own choice."""
        inputs = functional.pad(labels[:, :-1].clamp(min=0), (1, 0), value=START)
        if self.training and self.config.teacher_forcing < 1:
            cache: Cache = []
            is_free = torch.rand(inputs.shape, device=inputs.device) >= self.config.teacher_forcing
            # Autocast would keep its gradient-free copies of the weights for the pass that follows.
            device = inputs.device.type
            with torch.autocast(device, enabled=torch.is_autocast_enabled(device), cache_enabled=False):
                for position in range(1, inputs.shape[1]):
                    probabilities, cache = self.next_word(inputs[:, position - 1], source, cache)
                    inputs[:, position] = probabilities.argmax(-1).where(is_free[:, position], inputs[:, position])
        return inputs

    def next_word(self, last: Tensor, source: Source, cache: Cache) -> tuple[Tensor, Cache]:
        steps, cache = self.pointer(last[:, None], source, cache)
        return self.pointer.probabilities(Steps(*(part[:, 0] for part in steps)), source.word_ids), cache

    @torch.inference_mode()
    def write(self, pieces: Sequence[Piece]) -> list[list[tuple[Written, float]]]:
        """Each piece's likeliest tuples as generated, malformed ones too, with the product of their probabilities."""
        sentences = [piece.word_tokens() for piece in pieces]
        word_ids = [self.config.extended_ids(sentence, sentence) for sentence in sentences]
        arrays = generator_inputs(pieces, syntax_of(pieces, self.config.parser), word_ids)
        inputs = {name: torch.from_numpy(array).to(self.device) for name, array in arrays.items()}
        source = self.pointer.source(self(**inputs).word_states, inputs["word_ids"])
        cache: Cache = []

        def advance(owners: Tensor, parents: Tensor, last: Tensor) -> Tensor:
            probabilities, cache[:] = self.next_word(last, source.take(owners), [part[parents] for part in cache])
            return probabilities.log()

        found = best_sequences(advance, (source.word_ids >= 0).sum(1) + SPARE_LENGTH, self.config.beams)
        return [
            [(self.config.written_from(ids, sentence), math.exp(score)) for ids, score in own]
            for own, sentence in zip(found, sentences, strict=True)
        ]

    def predict(self, pieces: Sequence[Piece]) -> list[list[Statement]]:
        return list(map(statements_from, self.write(pieces), pieces))


def visibility(heads: Tensor, is_word: Tensor) -> Tensor:
    """Rows × words × words: each word sees itself, its head and its dependents."""
    places = torch.arange(heads.shape[1], device=heads.device)
    sees_head = (heads[..., None] == places) & is_word[..., None]
    return sees_head | sees_head.mT | (places == places[:, None])
