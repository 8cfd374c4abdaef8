"""The record that every model family returns, and the smaller tuple that data sets hold."""

from collections.abc import Sequence
from typing import Literal, TypedDict

TASK = "open-information-extraction"
FORMS = ("tuples", "triples")
TABLE_COLUMNS = ("Subject", "Relation", "Object", "Arguments", "Qualified", "Score")

ContextType = Literal["attribution", "condition", "question"]
Pieces = list[list[int]]  # each piece is [start, end)


class SlotOffsets(TypedDict):
    subject: Pieces
    relation: Pieces
    object: Pieces
    arguments: list[Pieces]
    context: Pieces


class Offsets(SlotOffsets):
    sentence: list[int]


class Record(TypedDict):
    """One statement. docs/pipeline.md defines each field."""

    subject: str
    relation: str
    object: str
    arguments: list[str]
    score: float
    negated: bool
    modal: bool
    context: str | None
    context_type: ContextType | None
    sentence: str
    offsets: Offsets


def slot_text(text: str, pieces: Sequence[Sequence[int]]) -> str:
    return " ".join([text[start:end] for start, end in pieces])


def with_added_words(template: str, relation: str) -> str:
    """Wrap a relation's own words in those that the text only implies.

    >>> with_added_words("is … of", "chairman"), with_added_words("is", "")
    ('is chairman of', 'is')
    """
    before, _, after = template.partition("…")
    return " ".join(filter(None, (before.strip(), relation, after.strip())))


def qualifier_note(record: Record) -> str:
    """What keeps a record from being a plain fact, for people to read. Empty for a plain fact."""
    notes = ["negated" * record["negated"], "modal" * record["modal"]]
    if record["context"]:
        notes.append(f"{record['context_type']}: {record['context']}")
    return "; ".join(filter(None, notes))


def table_row(record: Record) -> list[str]:
    """One cell for each of `TABLE_COLUMNS`."""
    slots = [record["subject"], record["relation"], record["object"], "; ".join(record["arguments"])]
    return [*slots, qualifier_note(record), f"{record['score']:.2f}"]
