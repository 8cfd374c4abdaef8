"""A head that only training uses. Learning each word's place in the parse teaches the encoder what attaches where."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling_oie.decoding import IGNORED
from modeling_oie.parts_of_speech import POS_IDS
from modeling_oie.syntax import DEPENDENCY_IDS

_SIZE = 96
_MAX_DISTANCE = 16


class ParseHead(nn.Module):
    def __init__(self, hidden_size: int, weight: float) -> None:
        super().__init__()
        self.weight_in_loss = weight
        self.widths = len(POS_IDS), len(DEPENDENCY_IDS), _SIZE, _SIZE, 2 * _MAX_DISTANCE + 1
        self.projection = nn.Linear(hidden_size, sum(self.widths))

    def forward(self, words: Tensor, is_word: Tensor, labels: Tensor) -> Tensor:
        """The summed loss. `labels` is sentences × words × the fields of `Syntax`."""
        tags, dependencies, as_dependent, as_head, by_distance = self.projection(words).float().split(self.widths, -1)
        positions = torch.arange(words.shape[1], device=words.device)
        distances = (positions - positions[:, None]).clamp(-_MAX_DISTANCE, _MAX_DISTANCE) + _MAX_DISTANCE
        heads = as_dependent @ as_head.mT / _SIZE**0.5 + by_distance.gather(2, distances.expand(len(words), -1, -1))
        heads = heads.float().masked_fill(~is_word[:, None], -1e4)
        losses = [
            functional.cross_entropy(logits.flatten(0, 1), right.flatten(), ignore_index=IGNORED, reduction="sum")
            for logits, right in zip((tags, dependencies, heads), labels.unbind(-1), strict=True)
        ]
        # Attachment is what tuples need most.
        return self.weight_in_loss * ((losses[0] + losses[1]) / 2 + losses[2])
