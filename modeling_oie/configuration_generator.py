from typing import Any

from transformers import PreTrainedConfig

from .configuration_base import OIEConfig
from .linear_form import MARKERS, UNKNOWN, Written
from .words import Word

CHOICES = {
    "embedding": ("pretrained", "bilstm", "transformer", "feedback"),
    "encoding": ("graph", "none", "transformer"),
    "decoding": ("feedback", "bilstm", "transformer"),
}
_SIZES = (
    "hidden_size pos_size dependency_size attention_heads attention_head_size feed_forward_size feedback_heads "
    "discriminator_layers vocabulary_size beams"
)
_ELECTRA_SMALL = {"model_type": "electra"}


class GeneratorConfig(OIEConfig):
    """The configuration of a [`GeneratorModel`]. docs/generators.md describes each option.

    The defaults are the best blocks of Mtumbuka's thesis, chapter 4, at the sizes of its table B.11.
    """

    model_type = "oie-generator"

    def __init__(
        self,
        backbone_config: PreTrainedConfig | dict[str, Any] | None = None,
        embedding: str = "pretrained",
        freeze_backbone: bool = True,
        encoding: str = "graph",
        decoding: str = "feedback",
        discriminator: bool = True,
        coverage: bool = True,
        coverage_weight: float = 1.0,
        generation_probability: bool = True,
        follow_last_word: bool = False,
        teacher_forcing: float = 1.0,
        triples_only: bool = False,
        hidden_size: int = 256,
        embedding_layers: int | None = None,
        encoding_layers: int | None = None,
        decoding_layers: int | None = None,
        discriminator_layers: int = 6,
        pos_size: int = 100,
        dependency_size: int = 100,
        attention_heads: int = 6,
        attention_head_size: int = 50,
        feed_forward_size: int = 512,
        feedback_heads: int = 8,
        vocabulary_size: int = 30522,
        dropout: float = 0.3,
        beams: int = 12,
        parser: str = "en_core_web_sm",
        **kwargs: Any,
    ) -> None:
        super().__init__(backbone_config or _ELECTRA_SMALL, **kwargs)
        self.embedding = embedding
        self.freeze_backbone = freeze_backbone
        self.encoding = encoding
        self.decoding = decoding
        self.discriminator = discriminator
        self.coverage = coverage
        self.coverage_weight = coverage_weight
        self.generation_probability = generation_probability
        self.follow_last_word = follow_last_word
        self.teacher_forcing = teacher_forcing
        self.triples_only = triples_only
        self.hidden_size = hidden_size
        self.embedding_layers = embedding_layers or (3 if embedding == "bilstm" else 6)
        self.encoding_layers = encoding_layers or (3 if encoding == "graph" else 6)
        self.decoding_layers = decoding_layers or (3 if decoding == "bilstm" else 6)
        self.discriminator_layers = discriminator_layers
        self.pos_size = pos_size
        self.dependency_size = dependency_size
        self.attention_heads = attention_heads
        self.attention_head_size = attention_head_size
        self.feed_forward_size = feed_forward_size
        self.feedback_heads = feedback_heads
        self.vocabulary_size = min(vocabulary_size, self.backbone_config.vocab_size)
        self.dropout = dropout
        self.beams = beams
        self.parser = parser
        self.check_options(CHOICES, _SIZES.split())
        if not 0 <= teacher_forcing <= 1:
            raise ValueError(f"teacher_forcing: {teacher_forcing} is not from 0 to 1")
        if hidden_size % 2 or ("feedback" in (embedding, decoding) and hidden_size % feedback_heads):
            raise ValueError(f"hidden_size: {hidden_size} has to be even, and a multiple of feedback_heads")

    @property
    def fixed_size(self) -> int:
        """The markers and the vocabulary. An id past them names a word of the sentence by its first place."""
        return len(MARKERS) + self.vocabulary_size

    def extended_ids(self, written: Written | list[Word], sentence: list[Word]) -> list[int]:
        def number(item: int | Word) -> int:
            if isinstance(item, int):
                return item
            if len(item) == 1 and item[0] < self.vocabulary_size:
                return len(MARKERS) + item[0]
            return self.fixed_size + sentence.index(item) if item in sentence else UNKNOWN

        return list(map(number, written))

    def written_from(self, ids: list[int], sentence: list[Word]) -> Written:
        def item(number: int) -> int | Word:
            if number >= self.fixed_size:
                return sentence[number - self.fixed_size]
            return number if number < len(MARKERS) else (number - len(MARKERS),)

        return list(map(item, ids))
