from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from transformers import AutoConfig, PreTrainedConfig

FORMAT_VERSION = 1


class OIEConfig(PreTrainedConfig):
    """What every model family's configuration holds.

    Args:
        backbone_config: A BERT-like encoder's configuration.
        max_piece_tokens: A longer sentence is processed in pieces. The encoder's window caps it.
        threshold: The pipeline's default lowest score.
        provenance: How `oie train` made the weights. The model card is written from it.
    """

    sub_configs = {"backbone_config": AutoConfig}  # noqa: RUF012

    def __init__(
        self,
        backbone_config: PreTrainedConfig | dict[str, Any] | None = None,
        max_piece_tokens: int = 192,
        threshold: float = 0.5,
        provenance: dict[str, Any] | None = None,
        format_version: int = FORMAT_VERSION,
        **kwargs: Any,
    ) -> None:
        if format_version > FORMAT_VERSION:
            raise ValueError(f"This checkpoint has format {format_version}. Upgrade modeling-oie to read it.")
        if not isinstance(backbone_config, PreTrainedConfig):
            backbone_config = AutoConfig.for_model(**(backbone_config or {"model_type": "bert"}))
        self.backbone_config = backbone_config
        # RoBERTa spends two of its positions on padding, and a predicate hint takes one.
        self.max_piece_tokens = min(max_piece_tokens, getattr(backbone_config, "max_position_embeddings", 512) - 3)
        self.threshold = threshold
        self.provenance = provenance
        self.format_version = format_version
        super().__init__(**kwargs)

    def limits(self) -> list[str]:
        """For the card: this model's limits, beyond those that all share."""
        if getattr(self, "triples_only", False):
            return ["It gives no further arguments and no context: a reported statement can look like a fact."]
        return []

    def check_options(self, choices: Mapping[str, Sequence[str]], sizes: Iterable[str]) -> None:
        for name, known in choices.items():
            if getattr(self, name) not in known:
                raise ValueError(f"{name}: {getattr(self, name)!r} is not one of {', '.join(known)}")
        for name in sizes:
            if getattr(self, name) < 1:
                raise ValueError(f"{name}: {getattr(self, name)} is not above 0")
