"""Blocks that read a sequence as it grows. No position sees a later one.

`forward` takes the new positions' inputs and the cache of the earlier ones, which is empty at first. It returns the
states of all positions so far, as rows × views × positions × size, and the new cache. There is one view where a state
never changes, and otherwise one for each new position. Every cached tensor has the rows first, so that a search can
reorder them.
"""

import torch
from torch import Tensor, nn

from .encoding_blocks import BiLSTMEncoding, TransformerLayer, with_positions

Cache = list[Tensor]


class BiLSTMDecoder(nn.Module):
    """Reads what has been written in both directions, so each new position changes all the states before it."""

    def __init__(self, size: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.lstm = BiLSTMEncoding(size, size // 2, layers, dropout)

    def forward(self, inputs: Tensor, cache: Cache) -> tuple[Tensor, Cache]:
        (rows, new, _), written = inputs.shape, torch.cat([*cache, inputs], 1)
        lengths = torch.arange(written.shape[1] - new, written.shape[1], device=inputs.device) + 1
        states = self.lstm(written.repeat_interleave(new, 0), lengths.repeat(rows))
        return states.unflatten(0, (rows, new)), [written]


class TransformerDecoder(nn.Module):
    def __init__(self, size: int, layers: int, dropout: float, heads: int, head_size: int, feed_forward: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            TransformerLayer(size, heads, head_size, feed_forward, dropout) for _ in range(layers)
        )
        self.norm = nn.LayerNorm(size)

    def forward(self, inputs: Tensor, cache: Cache) -> tuple[Tensor, Cache]:
        first, new = cache[0].shape[1] if cache else 0, inputs.shape[1]
        states, kept = with_positions(inputs, first), []
        is_visible = torch.ones(1, new, first + new, dtype=torch.bool, device=inputs.device).tril(first)
        layer: TransformerLayer
        for number, layer in enumerate(self.layers):  # type: ignore[assignment]
            query, *own = layer.project(states)
            if cache:
                own = [torch.cat(pair, 2) for pair in zip(cache[1 + 2 * number :], own, strict=False)]
            states = layer.attend(states, query, own[0], own[1], is_visible)
            kept += own
        states = torch.cat([*cache[:1], self.norm(states)], 1)
        return states[:, None], [states, *kept]


class _FeedbackLayer(nn.Module):
    def __init__(self, size: int, dropout: float, feed_forward: int) -> None:
        super().__init__()
        self.query = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, size))
        self.attention_output = nn.Linear(size, size)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(size), nn.Linear(size, feed_forward), nn.ReLU(), nn.Linear(feed_forward, size)
        )
        self.dropout = nn.Dropout(dropout)

    def forward(self, state: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        query = self.query(state).unflatten(-1, (keys.shape[1], 1, -1))
        weights = ((query * keys).sum(-1, keepdim=True) * keys.shape[-1] ** -0.5).softmax(2)
        state = state + self.dropout(self.attention_output((weights * values).sum(2).flatten(1)))
        return state + self.dropout(self.feed_forward(state))


class FeedbackTransformer(nn.Module):
    """Fan et al.'s: every layer attends to one memory, which mixes all layers of each earlier position."""

    def __init__(self, size: int, layers: int, dropout: float, heads: int, feed_forward: int) -> None:
        super().__init__()
        self.heads = heads
        self.layers = nn.ModuleList(_FeedbackLayer(size, dropout, feed_forward) for _ in range(layers))
        self.layer_weights = nn.Embedding(1, layers + 1)
        self.keys_and_values = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, 2 * size))
        self.norm = nn.LayerNorm(size)

    def forward(self, inputs: Tensor, cache: Cache) -> tuple[Tensor, Cache]:
        # The first position has one blank entry to attend to.
        keys, values = cache[1:] if cache else self._remember(torch.zeros_like(inputs[:, 0]))
        weights, outputs = self.layer_weights.weight[0].softmax(0), []
        for state in with_positions(inputs, keys.shape[2] - 1).unbind(1):
            memory = weights[0] * state
            for layer, weight in zip(self.layers, weights[1:], strict=True):
                state = layer(state, keys, values)
                memory = memory + weight * state
            keys, values = (torch.cat(pair, 2) for pair in zip((keys, values), self._remember(memory), strict=True))
            outputs.append(state)
        states = torch.cat([*cache[:1], self.norm(torch.stack(outputs, 1))], 1)
        return states[:, None], [states, keys, values]

    def _remember(self, memory: Tensor) -> tuple[Tensor, ...]:
        return self.keys_and_values(memory).unflatten(-1, (2, self.heads, 1, -1)).unbind(1)
