"""What the data set builders share."""

from collections.abc import Iterator
from typing import Any, ClassVar

import datasets
from datasets import Features, List, Value

_TEXT = Value("string")
_PIECES = List(List(Value("int32")))
FEATURES = Features(
    sentence=_TEXT,
    tuples=List(
        {
            "subject": _TEXT,
            "relation": _TEXT,
            "object": _TEXT,
            "arguments": List(_TEXT),
            "context": _TEXT,
            "anchor": Value("int32"),
            "offsets": {
                "subject": _PIECES,
                "relation": _PIECES,
                "object": _PIECES,
                "arguments": List(_PIECES),
                "context": _PIECES,
            },
        }
    ),
)


class OIEBuilder(datasets.GeneratorBasedBuilder):
    """A subclass describes its data set and writes `_read`. `read` gives rows directly, with no Arrow cache."""

    NAME: ClassVar[str]
    TITLE: ClassVar[str]
    DESCRIPTION: ClassVar[str]  # with the credit to those who labelled the data
    HOMEPAGE: ClassVar[str]
    LICENSE: ClassVar[str]  # a Hub licence id, or "unknown"
    CITATION: ClassVar[str]
    SPLITS: ClassVar[tuple[str, ...]]
    CONFIGS: ClassVar[tuple[str, ...]] = ("default",)
    KIND: ClassVar[str] = "tuples"  # or "graph", or "cloze"
    FEATURES: ClassVar[Features] = FEATURES
    FIELDS: ClassVar[str] = (
        'Each row has a `sentence` and its `tuples`. A tuple has a `subject`, a `relation`, an `object` (or ""), '
        "further `arguments` and a `context` (or null). Where the source has them, `offsets` gives each slot's "
        "[start, end) pieces in the sentence, and `anchor` the start of the word that heads the predicate."
    )

    def __init_subclass__(cls) -> None:
        cls.BUILDER_CONFIGS = [datasets.BuilderConfig(name) for name in cls.CONFIGS]
        cls.DEFAULT_CONFIG_NAME = cls.CONFIGS[0]

    @classmethod
    def may_be_shared(cls) -> bool:
        return cls.LICENSE != "unknown"

    @classmethod
    def check(cls, split: str, config: str | None = None) -> None:
        for kind, name, known in (("config", config or cls.CONFIGS[0], cls.CONFIGS), ("split", split, cls.SPLITS)):
            if name not in known:
                raise ValueError(f"{cls.NAME} has no {kind} {name!r}; it has {', '.join(known)}")

    @classmethod
    def read(cls, split: str, config: str | None = None) -> Iterator[Any]:
        cls.check(split, config)
        return cls._read(split, config or cls.CONFIGS[0])

    @classmethod
    def _read(cls, split: str, config: str) -> Iterator[Any]:
        raise NotImplementedError

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(
            description=self.DESCRIPTION,
            homepage=self.HOMEPAGE,
            license=self.LICENSE,
            citation=self.CITATION,
            features=self.FEATURES,
        )

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(split, gen_kwargs={"split": split}) for split in self.SPLITS]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, Any]]:
        yield from enumerate(self.read(split, self.config.name))
