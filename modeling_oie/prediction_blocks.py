"""The tagging blocks. `forward` gives each row's loss; `search` its best taggings, with their log-probabilities."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .configuration_tagger import TaggerConfig
from .decoding import IGNORED
from .encoding_blocks import lstm_states
from .tag_search import beam_search, grammar, k_best_viterbi, tag_count

_TAG_EMBEDDING_SIZE = 64


def counted_positions(tags: Tensor, scheme: str) -> Tensor:
    """The positions that count in the loss under the thesis's training schemes."""
    is_word, is_inside = tags >= 0, tags > 0
    # A change lies before every B, and before an O that follows an element.
    changes = ((tags[:, 1:] % 2 == 1) | ((tags[:, 1:] == 0) & is_inside[:, :-1])) & is_word[:, 1:]
    if scheme == "c":
        return functional.pad(changes, (1, 0)) | functional.pad(changes, (0, 1))
    if scheme == "d":
        is_continued = functional.pad(is_inside[:, 1:] & ~changes, (0, 1))
        return is_inside & ((tags % 2 == 1) | ~is_continued)
    return is_inside if scheme == "b" else is_word


def _position_losses(logits: Tensor, tags: Tensor, scheme: str) -> Tensor:
    targets = tags.masked_fill(~counted_positions(tags, scheme), IGNORED)
    return functional.cross_entropy(logits.float().mT, targets, reduction="none").sum(1)


class MLPPrediction(nn.Module):
    """Tags each word on its own."""

    def __init__(self, input_size: int, config: TaggerConfig) -> None:
        super().__init__()
        self.scheme, self.triples_only, size = config.scheme, config.triples_only, config.hidden_size
        self.layers = nn.Sequential(
            nn.Linear(input_size, size), nn.ReLU(), nn.Linear(size, tag_count(config.triples_only))
        )

    def forward(self, words: Tensor, tags: Tensor) -> Tensor:
        return _position_losses(self.layers(words), tags, self.scheme)

    def search(self, words: Tensor, lengths: Tensor, k: int) -> tuple[Tensor, Tensor]:
        gains = self.layers(words).float().log_softmax(-1)
        rules = grammar(self.triples_only, words.device)
        return beam_search(lambda position, *_: gains[:, position, None], lengths, rules, k)


class LSTMPrediction(nn.Module):
    """Tags from left to right, given the words and the tags so far."""

    def __init__(self, input_size: int, config: TaggerConfig) -> None:
        super().__init__()
        self.scheme, self.triples_only, count = config.scheme, config.triples_only, tag_count(config.triples_only)
        self.last_tag = nn.Sequential(nn.Embedding(count + 1, _TAG_EMBEDDING_SIZE), nn.LayerNorm(_TAG_EMBEDDING_SIZE))
        self.lstm = nn.LSTM(input_size + _TAG_EMBEDDING_SIZE, config.hidden_size, batch_first=True)
        self.output = nn.Linear(config.hidden_size, count)

    def forward(self, words: Tensor, tags: Tensor) -> Tensor:
        last = functional.pad(tags[:, :-1].clamp(min=0), (1, 0), value=self.output.out_features)
        states = lstm_states(self.lstm, torch.cat([words, self.last_tag(last).to(words.dtype)], -1))
        return _position_losses(self.output(states), tags, self.scheme)

    def search(self, words: Tensor, lengths: Tensor, k: int) -> tuple[Tensor, Tensor]:
        # The cell is written out so that a word's share of the gates is computed once, not once for each hypothesis.
        input_weights, state_weights, input_bias, state_bias = self.lstm.parameters()
        word_weights, tag_weights = input_weights.split([words.shape[-1], _TAG_EMBEDDING_SIZE], 1)
        word_gates = functional.linear(words, word_weights, input_bias + state_bias)
        tag_gates = self.last_tag(torch.arange(self.output.out_features + 1, device=words.device)) @ tag_weights.T
        hidden = cell = words.new_zeros(len(words), k, self.lstm.hidden_size)
        rows = torch.arange(len(words), device=words.device)[:, None]

        def step(position: int, parents: Tensor, last: Tensor) -> Tensor:
            nonlocal hidden, cell
            gates = word_gates[:, position, None] + tag_gates[last] + hidden[rows, parents] @ state_weights.T
            admit, keep, content, show = gates.chunk(4, -1)
            cell = keep.sigmoid() * cell[rows, parents] + admit.sigmoid() * content.tanh()
            hidden = show.sigmoid() * cell.tanh()
            return self.output(hidden).float().log_softmax(-1)

        return beam_search(step, lengths, grammar(self.triples_only, words.device), k)


class CRFPrediction(nn.Module):
    """A linear-chain CRF."""

    def __init__(self, input_size: int, config: TaggerConfig) -> None:
        super().__init__()
        self.triples_only, count = config.triples_only, tag_count(config.triples_only)
        self.emissions = nn.Linear(input_size, count)
        self.transitions = nn.Embedding(count + 1, count + 1)  # from × to; the last index is the start or the end

    def forward(self, words: Tensor, tags: Tensor) -> Tensor:
        emissions, is_word = self.emissions(words).float(), tags >= 0
        path = functional.pad(tags.clamp(min=-1), (1, 1), value=-1)
        moves = self.transitions.weight[path[:, :-1], path[:, 1:]] * functional.pad(is_word, (1, 0), value=True)
        emitted = emissions.gather(2, tags.clamp(min=0)[..., None]).squeeze(2) * is_word
        return self._log_partition(emissions, is_word.sum(1)) - moves.sum(1) - emitted.sum(1)

    def search(self, words: Tensor, lengths: Tensor, k: int) -> tuple[Tensor, Tensor]:
        emissions, rules = self.emissions(words).float(), grammar(self.triples_only, words.device)
        tags, scores = k_best_viterbi(emissions, self.transitions.weight.float(), lengths, rules, k)
        return tags, scores - self._log_partition(emissions, lengths)[:, None]

    def _log_partition(self, emissions: Tensor, lengths: Tensor) -> Tensor:
        transitions = self.transitions.weight.float()
        totals = transitions[-1, :-1] + emissions[:, 0]
        for position in range(1, emissions.shape[1]):
            moved = (totals[..., None] + transitions[:-1, :-1]).logsumexp(1) + emissions[:, position]
            totals = torch.where((position < lengths)[:, None], moved, totals)
        return (totals + transitions[:-1, -1]).logsumexp(1)
