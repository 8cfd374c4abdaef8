from typing import Any

from transformers import PreTrainedConfig

from .configuration_base import OIEConfig


class KnowledgeConfig(OIEConfig):
    """The configuration of a [`KnowledgeModel`]. docs/knowledge.md describes each option."""

    model_type = "oie-knowledge"

    def __init__(
        self,
        backbone_config: PreTrainedConfig | dict[str, Any] | None = None,
        margin: float | None = None,
        negative_kind: str = "random",
        negatives: int = 8,
        mask_rate: float = 0.15,
        mask_token_id: int = 103,  # BERT's
        **kwargs: Any,
    ) -> None:
        super().__init__(backbone_config, **kwargs)
        # An L1 distance grows with the width, and an encoder's last normalisation keeps it from shrinking far.
        self.margin = self.backbone_config.hidden_size / 2 if margin is None else margin
        self.negative_kind = negative_kind
        self.negatives = negatives
        self.mask_rate = mask_rate
        self.mask_token_id = mask_token_id
        self.check_options({"negative_kind": ("random", "swapped")}, ["negatives"])
        if mask_rate > 1:
            raise ValueError(f"mask_rate: {mask_rate} is above 1")
