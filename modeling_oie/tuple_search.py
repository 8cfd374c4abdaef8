"""Beam search for each sentence's likeliest sequences, in a batch."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from .linear_form import END, START

# From each live hypothesis's sentence, its parent among those of the last call, and its last id: the next id's
# log-probabilities.
Advance = Callable[[Tensor, Tensor, Tensor], Tensor]

_MARGIN = math.log(100)  # a hypothesis this far behind its sentence's best finished one is given up


def best_sequences(
    advance: Advance, limits: Tensor, beams: int, margin: float = _MARGIN
) -> list[list[tuple[list[int], float]]]:
    """Up to `beams` finished sequences for each sentence, with their log-probabilities. `limits` are their lengths."""
    count, device = len(limits), limits.device
    finished: list[list[tuple[list[int], float]]] = [[] for _ in range(count)]
    best = torch.full((count,), -torch.inf, device=device)
    owners = parents = torch.arange(count, device=device)
    ranks, scores = torch.zeros_like(owners), torch.zeros(count, device=device)
    written = torch.full((count, 1), START, device=device)
    while len(owners):
        gains, ids = advance(owners, parents, written[:, -1]).topk(beams)
        table = torch.full((count, beams, beams), -torch.inf, device=device)
        table[owners, ranks] = scores[:, None] + gains
        row_at = torch.zeros(count, beams, dtype=torch.long, device=device)
        row_at[owners, ranks] = torch.arange(len(owners), device=device)
        totals, choices = table.flatten(1).topk(beams)
        owners, ranks = (totals > best[:, None] - margin).nonzero().unbind(1)
        scores, choices = totals[owners, ranks], choices[owners, ranks]
        parents = row_at[owners, choices // beams]
        written = torch.cat([written[parents], ids[parents, choices % beams, None]], 1)
        ends = written[:, -1] == END
        for owner, sequence, score in zip(*(part[ends].tolist() for part in (owners, written, scores)), strict=True):
            finished[owner].append((sequence[1:], score))
        best = best.scatter_reduce(0, owners[ends], scores[ends], "amax")
        live = ~ends & (written.shape[1] <= limits[owners])
        owners, ranks, scores, parents, written = (part[live] for part in (owners, ranks, scores, parents, written))
    return [sorted(own, key=lambda pair: -pair[1])[:beams] for own in finished]
