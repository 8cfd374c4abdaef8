"""Export an `AnchorModel` as an ONNX graph for one sentence, with int8 weights and fused attention.

Activations are quantised by their range in each run. A run holds one sentence, so no other sentence can move its
facts, and it needs no padding or mask. On a CPU core that is within a few percent of a batch's speed.
"""

import io
import warnings
from typing import Any

import torch
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutput

from modeling_oie.adapters import plain_copy
from modeling_oie.anchor_decoding import AnchorArrays

# Without VNNI, x86 sums pairs of products in 16 bits. Those of 7-bit weights fit, so every processor agrees.
_LARGEST_WEIGHT = 63
_SMOOTHING = 0.8


class _Operator(torch.autograd.Function):
    """One of ONNX Runtime's own operators. Tracing needs only the shape of its result."""

    @staticmethod
    def forward(_: Any, name: str, attributes: dict[str, int], width: int, *inputs: Tensor) -> Tensor:
        return inputs[0].new_zeros(*inputs[0].shape[:-1], width)

    @staticmethod
    def symbolic(graph: Any, name: str, attributes: dict[str, int], width: int, *inputs: Any) -> Any:
        result = graph.op(f"com.microsoft::{name}", *inputs, **attributes)
        return result.setType(inputs[0].type().with_sizes([None] * (inputs[0].type().dim() - 1) + [width]))


class _Int8Linear(nn.Module):
    def __init__(self, *layers: Any) -> None:
        """Several layers that read one input become one."""
        super().__init__()
        weight = torch.cat([layer.weight for layer in layers]).T
        # A few inputs are 40 times the others, and would leave them few of the 256 levels. Their weights take a share.
        excess = (layers[0].input_ranges / layers[0].input_ranges.quantile(0.97)).clamp(min=1)
        self.damping = nn.Buffer(excess**-_SMOOTHING) if excess.max() > 2 else None
        weight = weight if self.damping is None else weight / self.damping[:, None]
        self.scales = nn.Buffer(weight.abs().amax(0).clamp(min=1e-12) / _LARGEST_WEIGHT)
        self.weight = nn.Buffer((weight / self.scales).round().to(torch.int8).contiguous())
        self.zeros = nn.Buffer(torch.zeros_like(self.scales, dtype=torch.int8))
        self.bias = nn.Buffer(torch.cat([layer.bias for layer in layers]))
        self.width = len(self.bias)

    def forward(self, states: Tensor) -> Tensor:
        states = states if self.damping is None else states * self.damping
        inputs = states, self.weight, self.scales, self.zeros, self.bias
        return _Operator.apply("DynamicQuantizeMatMul", {}, self.width, *inputs)


class _FusedAttention(nn.Module):
    def __init__(self, attention: Any) -> None:
        super().__init__()
        self.heads, self.width = attention.num_attention_heads, attention.all_head_size
        self.projection = _Int8Linear(attention.query, attention.key, attention.value)

    def forward(self, states: Tensor, *_: Any, **__: Any) -> tuple[Tensor, None]:
        parts = self.projection(states).split(self.width, -1)
        return _Operator.apply("MultiHeadAttention", {"num_heads_i": self.heads}, self.width, *parts), None


class _UnmaskedBert(nn.Module):
    def __init__(self, bert: Any) -> None:
        super().__init__()
        self.embeddings, self.layers = bert.embeddings, bert.encoder.layer
        for layer in self.layers:
            layer.attention.self = _FusedAttention(layer.attention.self)
            for part in (layer.attention.output, layer.intermediate, layer.output):
                part.dense = _Int8Linear(part.dense)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings.word_embeddings

    def forward(self, inputs_embeds: Tensor, attention_mask: None) -> BaseModelOutput:
        states = self.embeddings(inputs_embeds=inputs_embeds)
        for layer in self.layers:
            states = layer(states)
        return BaseModelOutput(states)


class _UnpaddedBiLSTM(nn.Module):
    def __init__(self, pair: Any) -> None:
        super().__init__()
        self.lstm = nn.LSTM(pair.leftward.input_size, pair.leftward.hidden_size, batch_first=True, bidirectional=True)
        leftward = {f"{name}_reverse": weight for name, weight in pair.leftward.state_dict().items()}
        self.lstm.load_state_dict(pair.rightward.state_dict() | leftward)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        return self.lstm(states)[0]


class _OneSentence(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        _note_input_ranges(model)
        model.backbone = _UnmaskedBert(model.backbone)
        model.tag_head.lstm = _UnpaddedBiLSTM(model.tag_head.lstm)
        model.tag_head.as_word = _Int8Linear(model.tag_head.as_word)

    def forward(self, tokens: Tensor, shapes: Tensor, starts: Tensor, with_lists: Tensor) -> tuple[Tensor, ...]:
        return self.model(tokens[None], None, shapes[None], starts[None], with_lists=with_lists).for_decoding()


def _note_input_ranges(model: Any) -> None:
    """Made-up sentences will do: the outliers come at BERT's [CLS] and [SEP], whatever lies between."""

    def note(layer: Any, inputs: tuple[Tensor]) -> None:
        layer.input_ranges = inputs[0].abs().flatten(0, -2).amax(0).clamp(min=1e-6)

    hooks = [part.register_forward_pre_hook(note) for part in model.modules() if isinstance(part, nn.Linear)]
    ids = torch.randint(1000, 4000, (16, 20), generator=torch.Generator().manual_seed(0))
    ids[:, 0], ids[:, -2], ids[:, -1] = 101, 1012, 102
    ids %= model.config.backbone_config.vocab_size
    model(ids, None, torch.ones_like(ids), torch.arange(1, 19).expand(16, -1))
    for hook in hooks:
        hook.remove()


@torch.no_grad()
def export_graph(model: Any) -> bytes:
    graph, ids = io.BytesIO(), torch.arange(4)
    inputs = {"tokens": {0: "tokens"}, "shapes": {0: "tokens"}, "starts": {0: "words"}, "with_lists": {}}
    with warnings.catch_warnings(action="ignore"), torch.random.fork_rng([]):
        # The tracing exporter is several times quicker than the newer one, and needs no onnxscript.
        torch.onnx.export(
            _OneSentence(plain_copy(model).float()).eval(),
            (ids, ids.clone(), ids[1:3].clone(), torch.tensor(True)),
            graph,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=[f"found_{name}" for name in AnchorArrays._fields],
            dynamic_axes=inputs,
            opset_version=20,
            dynamo=False,
        )
    return graph.getvalue()
