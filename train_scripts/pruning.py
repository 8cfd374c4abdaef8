"""Narrow a pretrained encoder's feed-forward layers."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from modeling_oie.extraction import length_batches
from modeling_oie.words import Piece, model_inputs

_RIDGE = 1e-3


@torch.no_grad()
def narrow_feed_forward(encoder: Any, size: int, pieces: Sequence[Piece]) -> None:
    """Keep the neurons that move a layer's output most on `pieces`, and refit them to stand in for the others."""
    if encoder.config.model_type != "bert" or size >= encoder.config.intermediate_size:
        raise ValueError("feed_forward_size: the encoder must be a BERT whose feed-forward layers are wider than this")
    for layer in encoder.encoder.layer:
        first, second = layer.intermediate.dense, layer.output.dense
        activations = _inputs_of(second, encoder, pieces)
        kept = (activations.std(0) * second.weight.norm(dim=0)).topk(size).indices.sort().values
        known = nn.functional.pad(activations[:, kept], (0, 1), value=1.0).double()
        gram = known.T @ known + _RIDGE * len(known) * known.var() * torch.eye(size + 1)
        fitted = torch.linalg.solve(gram, known.T @ second(activations).double()).float()
        layer.intermediate.dense = _linear(first.weight[kept], first.bias[kept])
        layer.output.dense = _linear(fitted[:-1].T, fitted[-1])
    encoder.config.intermediate_size = size


def _inputs_of(module: nn.Module, encoder: Any, pieces: Sequence[Piece]) -> Tensor:
    """One row for each token."""
    seen: list[Tensor] = []
    with module.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        for batch in length_batches(pieces):
            arrays = model_inputs([pieces[index] for index in batch])
            mask = torch.from_numpy(arrays["attention_mask"])
            encoder(torch.from_numpy(arrays["input_ids"]), attention_mask=mask)
            seen[-1] = seen[-1][mask > 0]
    return torch.cat(seen)


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    linear = nn.Linear(weight.shape[1], weight.shape[0])
    linear.load_state_dict({"weight": weight, "bias": bias})
    return linear
