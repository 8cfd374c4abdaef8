"""A user's own examples: JSON Lines or a Hub data set, of sentences with tuples or of extraction records."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from datasets import load_dataset
from pydantic import BaseModel, Field, ValidationError

from modeling_oie.datasets_scripts.schema import Row, Tuple, plain_tuple
from modeling_oie.files import read_text
from modeling_oie.record import SlotOffsets

Located = tuple[str, Row]  # where a row came from, for messages


class _Offsets(BaseModel):
    subject: list[tuple[int, int]] = []
    relation: list[tuple[int, int]] = []
    object: list[tuple[int, int]] = []
    arguments: list[list[tuple[int, int]]] = []
    context: list[tuple[int, int]] = []
    sentence: tuple[int, int] = (0, 0)

    def within_sentence(self) -> SlotOffsets:
        def shift(pieces: list[tuple[int, int]]) -> list[list[int]]:
            return [[start - self.sentence[0], end - self.sentence[0]] for start, end in pieces]

        return SlotOffsets(
            subject=shift(self.subject),
            relation=shift(self.relation),
            object=shift(self.object),
            arguments=list(map(shift, self.arguments)),
            context=shift(self.context),
        )


class _Tuple(BaseModel):
    subject: str
    relation: str
    object: str | None
    arguments: list[str] | None = None
    context: str | None = None
    anchor: int | None = None
    offsets: _Offsets | None = None

    def as_tuple(self) -> Tuple:
        found = plain_tuple(self.relation, [self.subject, self.object or "", *(self.arguments or [])], self.context)
        found["anchor"], found["offsets"] = self.anchor, self.offsets.within_sentence() if self.offsets else None
        return found


class _Record(_Tuple):
    sentence: str = Field(pattern=r"\S")


class _Sentence(BaseModel):
    sentence: str = Field(pattern=r"\S")
    tuples: list[_Tuple]


def describe(error: ValidationError) -> str:
    """Each fault, with its key."""
    faults = (
        (".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")) for fault in error.errors()
    )
    return "; ".join(f"{key}: {cause}" if key else cause for key, cause in faults)


def checked_rows(entries: Iterable[tuple[str, Any]]) -> list[Located]:
    """Check each entry, and gather the tuples of each sentence."""
    rows: dict[str, Located] = {}
    for place, entry in entries:
        if not isinstance(entry, dict) or not entry.keys() & {"tuples", "subject", "relation"}:
            raise ValueError(f"{place}: expected an object with `sentence` and either `tuples` or a tuple's fields")
        try:
            parsed = _Sentence.model_validate(entry) if "tuples" in entry else _Record.model_validate(entry)
        except ValidationError as error:
            raise ValueError(f"{place}: {describe(error)}") from None
        _, row = rows.setdefault(parsed.sentence, (place, Row(sentence=parsed.sentence, tuples=[])))
        for item in parsed.tuples if isinstance(parsed, _Sentence) else [parsed]:
            if (found := item.as_tuple()) not in row["tuples"]:
                row["tuples"].append(found)
    return list(rows.values())


def read_jsonl(path: str | Path) -> list[Located]:
    def entries() -> Iterator[tuple[str, Any]]:
        for number, line in enumerate(read_text(path).split("\n"), 1):
            if line.strip():
                try:
                    yield f"{path}, line {number}", json.loads(line)
                except json.JSONDecodeError as error:
                    raise ValueError(f"{path}, line {number}: not one JSON object ({error.msg})") from None

    return checked_rows(entries())


def read_hub(name: str, config: str | None, split: str, limit: int | None = None) -> list[Located]:
    rows = islice(load_dataset(name, config, split=split, streaming=True), limit)
    return checked_rows((f"{name}, row {number}", row) for number, row in enumerate(rows))
