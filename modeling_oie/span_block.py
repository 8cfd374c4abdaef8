"""The SpanOIE prediction block, after Zhan and Zhao: choose a relation's span, then a span or none for each role."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .configuration_tagger import TaggerConfig
from .decoding import ARGUMENT, CONTEXT, OBJECT, RELATION, SUBJECT
from .encoding_blocks import within

# Each role is a slot's nth phrase.
_ROLES = ((RELATION, 1), (SUBJECT, 1), (OBJECT, 1), (RELATION, 2), (ARGUMENT, 1), (ARGUMENT, 2), (CONTEXT, 1))
_MAX_DISTANCE = 16


class SpanPrediction(nn.Module):
    """A span scores the sum of its first word's, its last word's and its length's scores. No span scores 0.

    A choice is an index into the spans in `torch.triu_indices` order; one past them stands for no span.
    """

    def __init__(self, input_size: int, config: TaggerConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.roles = _ROLES[:3] if config.triples_only else _ROLES
        self.word = nn.Sequential(nn.Linear(input_size, size), nn.LayerNorm(size), nn.GELU())
        self.relation_ends = nn.Linear(size, 2)
        self.relation = nn.Linear(2 * size, 2 * size)
        self.distance = nn.Sequential(nn.Embedding(2 * _MAX_DISTANCE + 1, size), nn.LayerNorm(size))
        self.role_ends = nn.Sequential(nn.Linear(size, size), nn.GELU(), nn.Linear(size, 2 * len(self.roles) - 2))
        self.length = nn.Embedding(_MAX_DISTANCE + 1, len(self.roles))

    def forward(self, words: Tensor, tags: Tensor) -> Tensor:
        states, spans, free = self.word(words), _spans(words), (tags >= 0)[:, None]
        choices = [_choice(tags, slot, nth)[:, None] for slot, nth in self.roles]
        losses = -self._log_probabilities(self.relation_ends(states)[:, None], 0, free).gather(2, choices[0][..., None])
        ends, free = self._role_ends(states, spans[:, choices[0]]), free & ~_covered(spans[:, choices[0]], words)
        has_relation = (choices[0] < spans.shape[1] - 1)[..., None]
        for role in range(1, len(self.roles)):
            chosen = self._log_probabilities(ends[..., role - 1, :], role, free).gather(2, choices[role][..., None])
            losses = losses - chosen * has_relation
        return losses.flatten()

    def search(self, words: Tensor, lengths: Tensor, k: int) -> tuple[Tensor, Tensor]:
        """A beam over the roles. Spans may not overlap, and a relation needs a subject."""
        states, spans, is_word = self.word(words), _spans(words), within(lengths, words.shape[1])[:, None]
        count, rows = spans.shape[1], torch.arange(len(words), device=words.device)[:, None]
        gains = self._log_probabilities(self.relation_ends(states)[:, None], 0, is_word)[:, 0]
        scores, relations = functional.pad(gains, (0, k), value=-torch.inf).topk(k)
        relations = relations.clamp(max=count - 1)
        tags = _span_tags(spans[:, relations], RELATION, words)
        ends, free = self._role_ends(states, spans[:, relations]), is_word & (tags == 0)
        origins, is_none = torch.arange(k, device=words.device).expand_as(relations), spans[0] == words.shape[1]
        for role, (slot, _) in enumerate(self.roles[1:], 1):
            gains = self._log_probabilities(ends[..., role - 1, :], role, free)[rows, origins]
            gains = gains.masked_fill(~_fits(tags == 0, spans) | (is_none & (slot == SUBJECT)), -torch.inf)
            gains = torch.where(is_none[relations[rows, origins], None], is_none.log(), gains)
            scores, chosen = (scores[..., None] + gains).flatten(1).topk(k)
            origins, tags = origins[rows, chosen // count], tags[rows, chosen // count]
            tags = torch.maximum(tags, _span_tags(spans[:, chosen % count], slot, words))
        return tags, scores

    def _role_ends(self, states: Tensor, relations: Tensor) -> Tensor:
        """rows × relations × words × roles × 2: each word's score as a role's first and as its last."""
        rows = torch.arange(len(states), device=states.device)[:, None]
        first, last = relations.clamp(0, states.shape[1] - 1)
        term, factor = self.relation(torch.cat([states[rows, first], states[rows, last]], -1))[:, :, None].chunk(2, -1)
        places = torch.arange(states.shape[1], device=states.device)
        distance = (places - first[..., None]).clamp(max=0) + (places - last[..., None]).clamp(min=0)
        distance_term = self.distance(distance.clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE)
        return self.role_ends(states[:, None] * (1 + factor) + term + distance_term).unflatten(-1, (-1, 2))

    def _log_probabilities(self, ends: Tensor, role: int, free: Tensor) -> Tensor:
        """Over the spans of `free` words, and no span."""
        spans = _spans(ends[:, 0])
        first, last = spans[:, :-1]
        scores = (
            ends[..., first, 0] + ends[..., last, 1] + self.length((last - first).clamp(max=_MAX_DISTANCE))[:, role]
        )
        return functional.pad(scores.float(), (0, 1)).masked_fill(~_fits(free, spans), -torch.inf).log_softmax(-1)


def _spans(words: Tensor) -> Tensor:
    """2 × choices: first and last words. No span is the empty one just past the words."""
    width = words.shape[1]
    none = torch.tensor([[width], [width - 1]], device=words.device)
    return torch.cat([torch.triu_indices(width, width, device=words.device), none], 1)


def _fits(free: Tensor, spans: Tensor) -> Tensor:
    taken_before = functional.pad((~free).cumsum(-1), (1, 0))
    return taken_before[..., spans[1] + 1] == taken_before[..., spans[0]]


def _covered(spans: Tensor, words: Tensor) -> Tensor:
    places = torch.arange(words.shape[1], device=words.device)
    return (spans[0, ..., None] <= places) & (places <= spans[1, ..., None])


def _span_tags(spans: Tensor, slot: int, words: Tensor) -> Tensor:
    is_first = spans[0, ..., None] == torch.arange(words.shape[1], device=words.device)
    return _covered(spans, words) * (2 * slot - is_first.long())


def _choice(tags: Tensor, slot: int, nth: int) -> Tensor:
    """The index of a slot's nth phrase in each row."""
    width = tags.shape[1]
    is_member = ((tags + 1) // 2 == slot) & ((tags == 2 * slot - 1).cumsum(1) == nth)
    size = is_member.sum(1)
    first = torch.where(size > 0, is_member.int().argmax(1), width)
    return first * width - first * (first - 1) // 2 + (size - 1).clamp(min=0)
