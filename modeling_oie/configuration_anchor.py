from typing import Any

from transformers import PreTrainedConfig

from .configuration_base import OIEConfig

ADDED_WORDS = ("", "is", "are", "was", "were", "is … of", "is in", "has", "include", "lived")


class AnchorConfig(OIEConfig):
    """The configuration of an [`AnchorModel`]. [`OIEConfig`] has the options that all families share.

    Args:
        head_size: Width of the tagging head.
        max_distance: Words further from the anchor than this share one distance embedding.
        added_words: What an anchor may add to its relation. "…" stands for the relation's own words.
        anchor_floor: A word less likely than this to head a predicate is not tagged, unless it is the likeliest.
        boundary_weight: Loss weight of the words on either side of a slot's edge.
        finds_lists: Whether the model has the coordination head.
        score_weights: The scoring head, which training fits on dev data: a weight for each of `scoring.cues`.
    """

    model_type = "oie-anchor"

    def __init__(
        self,
        backbone_config: PreTrainedConfig | dict[str, Any] | None = None,
        head_size: int = 192,
        max_distance: int = 24,
        added_words: tuple[str, ...] | list[str] = ADDED_WORDS,
        anchor_floor: float = 0.05,
        boundary_weight: float = 2.0,
        finds_lists: bool = False,
        score_weights: dict[str, float] | None = None,
        **kwargs: Any,
    ) -> None:
        self.head_size = head_size
        self.max_distance = max_distance
        self.added_words = list(added_words)
        self.anchor_floor = anchor_floor
        self.boundary_weight = boundary_weight
        self.finds_lists = finds_lists
        self.score_weights = score_weights
        super().__init__(backbone_config, **kwargs)
