"""The pointer-generator of Mtumbuka's thesis, section 4.3.3. Equation numbers are the thesis's."""

from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from .configuration_generator import GeneratorConfig
from .decoder_blocks import BiLSTMDecoder, Cache, FeedbackTransformer, TransformerDecoder
from .linear_form import MARKERS, UNKNOWN

_OWN_CACHE = 3  # tensors, before the decoder's


class Source(NamedTuple):
    """An encoded sentence for each row."""

    states: Tensor  # rows × words × size
    keys: Tensor  # the states' share of the attention scores
    word_ids: Tensor  # rows × words, in the extended vocabulary; -1 for padding

    def take(self, rows: Tensor) -> Self:
        return type(self)(*(part[rows] for part in self))


class Steps(NamedTuple):
    """What the next word is chosen from, at each position."""

    model_context: Tensor
    decoder_context: Tensor
    attention: Tensor  # over the sentence's words
    overlap: Tensor  # of the attention with the coverage so far


def _decoder(config: GeneratorConfig) -> Any:
    sizes = config.hidden_size, config.decoding_layers, config.dropout
    if config.decoding == "transformer":
        return TransformerDecoder(*sizes, config.attention_heads, config.attention_head_size, config.feed_forward_size)
    if config.decoding == "feedback":
        return FeedbackTransformer(*sizes, config.feedback_heads, config.feed_forward_size)
    return BiLSTMDecoder(*sizes)


class PointerGenerator(nn.Module):
    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__()
        size, self.has_coverage, self.follows = config.hidden_size, config.coverage, config.follow_last_word
        self.words = nn.Embedding(config.fixed_size, size)
        self.input_norm = nn.Sequential(nn.LayerNorm(size), nn.Dropout(config.dropout))
        self.decoder = _decoder(config)
        self.history_score = nn.Sequential(nn.Linear(size, size), nn.Tanh(), nn.Linear(size, 1, bias=False))
        self.key, self.query = nn.Linear(size, size), nn.Linear(size, size, bias=False)
        cues = config.coverage + 2 * config.follow_last_word
        self.cues = nn.Linear(cues, size, bias=False) if cues else None
        self.score = nn.Linear(size, 1, bias=False)
        self.blend = nn.Linear(2 * size, 1)
        self.vocabulary = nn.Linear(size, config.fixed_size)
        self.switch = nn.Linear(2 * size, 1) if config.generation_probability else None

    def source(self, states: Tensor, word_ids: Tensor) -> Source:
        return Source(states, self.key(states), word_ids)

    def embed(self, ids: Tensor, source: Source) -> Tensor:
        """A word of the sentence adds its encoded states, or all words outside the vocabulary would look alike."""
        is_copy = (ids[..., None] == source.word_ids[:, None]).to(source.states.dtype)
        copied = is_copy / is_copy.sum(-1, keepdim=True).clamp(min=1) @ source.states
        own = self.words(ids.masked_fill(ids >= self.words.num_embeddings, UNKNOWN))
        return functional.layer_norm(own, own.shape[-1:]) + copied

    def forward(self, ids: Tensor, source: Source, cache: Cache) -> tuple[Steps, Cache]:
        """Read the next `ids` of each row. The cache is as for the decoder blocks."""
        blank = torch.zeros_like(source.word_ids, dtype=torch.float32)
        coverage, attention, follows_last = cache[:_OWN_CACHE] or (blank, blank, blank)
        states, decoder_cache = self.decoder(self.input_norm(self.embed(ids, source)), cache[_OWN_CACHE:])
        contexts = self._decoder_contexts(states, ids.shape[1])
        attentions, overlaps = [], []
        for last, query in zip(ids.unbind(1), self.query(contexts).unbind(1), strict=True):
            cues = [coverage] * self.has_coverage
            if self.follows:
                is_next = functional.pad(source.word_ids[:, :-1] == last[:, None], (1, 0))
                follows_last = torch.where(last[:, None] < len(MARKERS), follows_last, is_next)
                cues += [follows_last, follows_last * functional.pad(attention[:, :-1], (1, 0))]
            energies = source.keys + query[:, None]  # 4.5
            if self.cues:
                # Weights start near 0, and these few inputs have to outweigh many.
                energies = energies + self.cues(10 * torch.stack(cues, -1))
            scores = self.score(energies.tanh()).squeeze(-1).float()
            attention = scores.masked_fill(source.word_ids < 0, -torch.inf).softmax(-1)
            attentions.append(attention)
            overlaps.append(torch.minimum(attention, coverage).sum(-1))
            coverage = coverage + attention
        weights = torch.stack(attentions, 1)
        steps = Steps(weights.to(source.states.dtype) @ source.states, contexts, weights, torch.stack(overlaps, 1))
        return steps, [coverage, attention, follows_last, *decoder_cache]

    def _decoder_contexts(self, states: Tensor, new: int) -> Tensor:
        """Equation 4.4: at each new position, a weighted sum of the decoder's states up to it."""
        rows, views, length, _ = states.shape
        places = torch.arange(length, device=states.device)
        scores = self.history_score(states).squeeze(-1).expand(-1, new, -1)
        weights = scores.masked_fill(places > places[-new:, None], -torch.inf).softmax(-1)
        if self.follows:
            weights = weights + (places == places[-new:, None])
        return (weights.view(rows, views, -1, length).to(states.dtype) @ states).flatten(1, 2)

    def probabilities(self, steps: Steps, word_ids: Tensor) -> Tensor:
        """Equations 4.6 and 4.7, over the extended vocabulary. All arguments have one entry for each position."""
        both = torch.cat([steps.model_context, steps.decoder_context], -1)
        blend = self.blend(both).sigmoid()
        logits = self.vocabulary(blend * steps.model_context + (1 - blend) * steps.decoder_context)
        generates = self.switch(both).float().sigmoid() if self.switch else 0.5
        generated = functional.pad(generates * logits.float().softmax(-1), (0, word_ids.shape[-1]))
        return generated.scatter_add(-1, word_ids.clamp(min=0), (1 - generates) * steps.attention)
