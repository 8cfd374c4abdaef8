"""Blocks that turn a sequence of vectors into one of equal length. Padding reaches no real position."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def within(lengths: Tensor, width: int) -> Tensor:
    """Which positions are not padding."""
    return torch.arange(width, device=lengths.device) < lengths[:, None]


def lstm_states(lstm: nn.LSTM, inputs: Tensor) -> Tensor:
    """torch picks its kernel by the inputs' type before autocast changes it, and some CPUs have none for bfloat16."""
    if torch.is_autocast_enabled(inputs.device.type):
        inputs = inputs.to(torch.get_autocast_dtype(inputs.device.type))
    return lstm(inputs)[0]


class BiLSTM(nn.Module):
    """Mirrors each row within its length. On a CPU this is far quicker than packed sequences."""

    def __init__(self, input_size: int, output_size: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(input_size, output_size // 2, batch_first=True)
        self.leftward = nn.LSTM(input_size, output_size // 2, batch_first=True)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        rows = torch.arange(len(states), device=states.device)[:, None]
        mirrored = (lengths[:, None] - 1 - torch.arange(states.shape[1], device=states.device)) % states.shape[1]
        leftward = lstm_states(self.leftward, states[rows, mirrored])[rows, mirrored]
        return torch.cat([lstm_states(self.rightward, states), leftward], -1)


class BiLSTMEncoding(nn.Module):
    def __init__(self, input_size: int, size: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.output_size = 2 * size
        self.layers = nn.ModuleList(BiLSTM(2 * size if layer else input_size, 2 * size) for layer in range(layers))
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        for number, layer in enumerate(self.layers):
            states = layer(self.dropout(states) if number else states, lengths)
        return states


class BiLSTMCNNEncoding(nn.Module):
    """One max-pooled convolution sums up the sequence, and is joined to each of the BiLSTM's states."""

    def __init__(self, input_size: int, size: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.output_size = 3 * size
        self.lstm = BiLSTMEncoding(input_size, size, layers, dropout)
        self.convolution = nn.Conv1d(input_size, size, kernel_size=3, padding=1)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        is_real = within(lengths, states.shape[1])[:, None]
        summary = (self.convolution(states.mT * is_real).relu() * is_real).amax(-1)
        return torch.cat([self.lstm(states, lengths), summary[:, None].expand(-1, states.shape[1], -1)], -1)


class TransformerLayer(nn.Module):
    """Unlike in torch's own layer, the heads' joint width need not be the layer's."""

    def __init__(self, size: int, heads: int, head_size: int, feed_forward_size: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.attention_input = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, 3 * heads * head_size))
        self.attention_output = nn.Linear(heads * head_size, size)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(size), nn.Linear(size, feed_forward_size), nn.ReLU(), nn.Linear(feed_forward_size, size)
        )
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, is_visible: Tensor) -> Tensor:
        """`is_visible` is rows × (1 or queries) × keys."""
        query, key, value = self.project(states)
        return self.attend(states, query, key, value, is_visible)

    def project(self, states: Tensor) -> tuple[Tensor, ...]:
        """Queries, keys and values: rows × heads × positions × size."""
        return self.attention_input(states).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4).unbind()

    def attend(self, states: Tensor, query: Tensor, key: Tensor, value: Tensor, is_visible: Tensor) -> Tensor:
        attended = functional.scaled_dot_product_attention(query, key, value, is_visible[:, None])
        states = states + self.dropout(self.attention_output(attended.transpose(1, 2).flatten(2)))
        return states + self.dropout(self.feed_forward(states))


class TransformerEncoding(nn.Module):
    def __init__(
        self, input_size: int, size: int, layers: int, dropout: float, heads: int, head_size: int, feed_forward: int
    ) -> None:
        super().__init__()
        self.output_size = size
        self.projection = nn.Linear(input_size, size)
        self.layers = nn.ModuleList(
            TransformerLayer(size, heads, head_size, feed_forward, dropout) for _ in range(layers)
        )
        self.norm = nn.LayerNorm(size)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        states = with_positions(self.projection(states))
        for layer in self.layers:
            states = layer(states, within(lengths, states.shape[1])[:, None])
        return self.norm(states)


class GraphAttentionEncoding(nn.Module):
    """Veličković et al.'s layers, with skip connections: each position attends to its neighbours alone."""

    def __init__(self, size: int, layers: int, dropout: float, heads: int, head_size: int) -> None:
        super().__init__()
        self.heads = heads
        self.inputs = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(size), nn.Linear(size, heads * head_size)) for _ in range(layers)
        )
        self.scores = nn.ModuleList(nn.Linear(size, 2 * heads) for _ in range(layers))
        self.outputs = nn.ModuleList(nn.Linear(heads * head_size, size) for _ in range(layers))
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, is_visible: Tensor) -> Tensor:
        """`is_visible` is rows × positions × positions, and true on its diagonal."""
        for project, score, output in zip(self.inputs, self.scores, self.outputs, strict=True):
            values = project(states).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            as_centre, as_neighbour = score(states).mT.chunk(2, 1)
            scores = functional.leaky_relu(as_centre[..., None] + as_neighbour[:, :, None], 0.2)
            gathered = scores.masked_fill(~is_visible[:, None], -torch.inf).softmax(-1) @ values
            states = states + self.dropout(output(functional.elu(gathered.transpose(1, 2).flatten(2))))
        return states


class NoEncoding(nn.Module):
    def __init__(self, input_size: int) -> None:
        super().__init__()
        self.output_size = input_size

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        return states


def with_positions(states: Tensor, first: int = 0) -> Tensor:
    """Add the sinusoids of the positions from `first` on."""
    _, length, size = states.shape
    rates = 10_000 ** (-torch.arange(0, size, 2, device=states.device) / size)
    angles = torch.arange(first, first + length, device=states.device)[:, None] * rates
    return states + torch.stack([angles.sin(), angles.cos()], -1).flatten(1)[:, :size].to(states.dtype)
