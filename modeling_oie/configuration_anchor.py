from typing import Any

from transformers import AutoConfig, PreTrainedConfig

FORMAT_VERSION = 1
ADDED_WORDS = ("", "is", "are", "was", "were", "is … of", "is in", "has")


class AnchorConfig(PreTrainedConfig):
    """The configuration of an [`AnchorModel`].

    Args:
        backbone_config: Any BERT-like encoder's configuration.
        head_size: Width of the tagging head.
        max_distance: Words further from the anchor than this share one distance embedding.
        added_words: What an anchor may add to its relation. "…" stands for the relation's own words.
        max_piece_tokens: A longer sentence is processed in pieces. The encoder's window caps it.
        anchor_floor: A word less likely than this to head a predicate is not tagged.
        boundary_weight: Loss weight of the words on either side of a slot's edge.
        threshold: The pipeline's default lowest score.
        provenance: How `oie train` made the weights. The model card is written from it.
    """

    model_type = "oie-anchor"
    sub_configs = {"backbone_config": AutoConfig}  # noqa: RUF012

    def __init__(
        self,
        backbone_config: PreTrainedConfig | dict[str, Any] | None = None,
        head_size: int = 192,
        max_distance: int = 24,
        added_words: tuple[str, ...] | list[str] = ADDED_WORDS,
        max_piece_tokens: int = 192,
        anchor_floor: float = 0.05,
        boundary_weight: float = 2.0,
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
        self.head_size = head_size
        self.max_distance = max_distance
        self.added_words = list(added_words)
        # RoBERTa spends two of its positions on padding.
        self.max_piece_tokens = min(max_piece_tokens, getattr(backbone_config, "max_position_embeddings", 512) - 2)
        self.anchor_floor = anchor_floor
        self.boundary_weight = boundary_weight
        self.threshold = threshold
        self.provenance = provenance
        self.format_version = format_version
        super().__init__(**kwargs)
