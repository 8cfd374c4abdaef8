from typing import Any

from transformers import PreTrainedConfig

from .configuration_base import OIEConfig

CHOICES = {
    "embedding": ("pretrained", "word-piece"),
    "encoding": ("transformer", "none", "bilstm", "bilstm-cnn"),
    "prediction": ("lstm", "mlp", "crf", "span"),
    "scheme": ("a", "b", "c", "d"),
}
_SIZES = ("pos_size", "attention_heads", "attention_head_size", "feed_forward_size", "best_taggings")
_ALBERT_BASE = {"model_type": "albert", "hidden_size": 768, "num_attention_heads": 12, "intermediate_size": 3072}


class ImpossibleBlocks(ValueError):
    pass


class TaggerConfig(OIEConfig):
    """The configuration of a [`TaggerModel`]. docs/taggers.md describes each option.

    The defaults are the best blocks of Mtumbuka's thesis, at the sizes of its tables A.2 and 3.3.
    """

    model_type = "oie-tagger"

    def __init__(
        self,
        backbone_config: PreTrainedConfig | dict[str, Any] | None = None,
        embedding: str = "pretrained",
        freeze_backbone: bool = True,
        encoding: str = "transformer",
        prediction: str = "lstm",
        scheme: str = "a",
        hinting: bool = False,
        triples_only: bool = False,
        hidden_size: int | None = None,
        encoding_layers: int | None = None,
        pos_size: int = 100,
        attention_heads: int = 6,
        attention_head_size: int = 50,
        feed_forward_size: int = 512,
        dropout: float = 0.3,
        best_taggings: int = 20,
        parser: str = "en_core_web_sm",
        hint_token_id: int = 4,  # ALBERT's [MASK]
        **kwargs: Any,
    ) -> None:
        self.embedding = embedding
        self.freeze_backbone = freeze_backbone
        self.encoding = encoding
        self.prediction = prediction
        self.scheme = scheme
        self.hinting = hinting
        self.triples_only = triples_only
        self.hidden_size = hidden_size or (512 if (encoding, prediction) == ("transformer", "lstm") else 128)
        self.encoding_layers = encoding_layers or (2 if encoding == "bilstm" else 1)
        self.pos_size = pos_size
        self.attention_heads = attention_heads
        self.attention_head_size = attention_head_size
        self.feed_forward_size = feed_forward_size
        self.dropout = dropout
        self.best_taggings = best_taggings
        self.parser = parser
        self.hint_token_id = hint_token_id
        self.check_options(CHOICES, _SIZES)
        if scheme != "a" and prediction in ("crf", "span"):
            raise ImpossibleBlocks(
                f"scheme {scheme!r} cannot go with prediction {prediction!r}, which has no loss for each position; "
                "use scheme 'a', or prediction 'lstm' or 'mlp'"
            )
        super().__init__(backbone_config or _ALBERT_BASE, **kwargs)

    def limits(self) -> list[str]:
        limits = [
            'It adds no words to a relation, so it misses the "is" of an apposition or a title.',
            *super().limits(),
        ]
        if self.scheme in ("b", "d"):
            limits.append(f"Scheme ({self.scheme}) never teaches it to leave a word out, so its slots run too long.")
        return limits
