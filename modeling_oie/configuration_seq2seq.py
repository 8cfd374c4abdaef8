from typing import Any

from transformers import PreTrainedConfig

from .configuration_base import OIEConfig
from .linear_form import END, MARKERS, START, UNKNOWN

_SIZES = ("hidden_size", "feed_forward_size", "attention_heads", "layers", "first_tokens")
_POSITIONS = 512


class Seq2SeqConfig(OIEConfig):
    """The configuration of a [`Seq2SeqModel`]. docs/generators.md describes each option.

    The default sizes are those of Gurnee and Gu's paper.
    """

    model_type = "oie-seq2seq"

    def __init__(
        self,
        backbone_config: PreTrainedConfig | dict[str, Any] | None = None,
        hidden_size: int = 768,
        feed_forward_size: int = 1200,
        attention_heads: int = 6,
        layers: int = 5,
        dropout: float = 0.1,
        label_smoothing: float = 0.1,
        triples_only: bool = False,
        constrained: bool = False,
        first_tokens: int = 1,
        confidence: str = "percentile",
        percentile: float = 5.0,
        first_marker_id: int = 40478,  # the size of GPT's vocabulary
        added_token_ids: list[int] | None = None,
        **kwargs: Any,
    ) -> None:
        self.hidden_size = hidden_size
        self.feed_forward_size = feed_forward_size
        self.attention_heads = attention_heads
        self.layers = layers
        self.dropout = dropout
        self.label_smoothing = label_smoothing
        self.triples_only = triples_only
        self.constrained = constrained
        self.first_tokens = first_tokens
        self.confidence = confidence
        self.percentile = percentile
        self.first_marker_id = first_marker_id
        self.added_token_ids = added_token_ids or []
        self.check_options({"confidence": ("percentile", "mean", "minimum", "constant")}, _SIZES)
        if hidden_size % attention_heads:
            raise ValueError(f"hidden_size: {hidden_size} is not a multiple of attention_heads")
        if percentile > 100:
            raise ValueError(f"percentile: {percentile} is above 100")
        super().__init__(backbone_config or self._transformer(), **kwargs)

    def _transformer(self) -> dict[str, Any]:
        """Marian is the original Transformer: sinusoidal positions, and normalisation after each residual sum."""
        sizes = {"layers": self.layers, "ffn_dim": self.feed_forward_size, "attention_heads": self.attention_heads}
        return {
            "model_type": "marian",
            **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
            "d_model": self.hidden_size,
            "vocab_size": self.first_marker_id + len(MARKERS),
            "max_position_embeddings": _POSITIONS,
            "activation_function": "relu",
            "scale_embedding": True,
            "dropout": self.dropout,
            "init_std": self.hidden_size**-0.5,  # Xavier's, as in the original
            "decoder_start_token_id": self.first_marker_id + START,
            "eos_token_id": self.first_marker_id + END,
            "pad_token_id": self.first_marker_id + UNKNOWN,
            "forced_eos_token_id": None,
        }

    def limits(self) -> list[str]:
        several = "Tuples whose subjects begin with the same token come as one."
        return [*super().limits(), several if self.first_tokens > 1 else "It gives one tuple for each sentence."]
