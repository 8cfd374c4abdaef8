"""The one schema of all data sets: a sentence and its tuples, with the pipeline's field names."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NotRequired, TypedDict

from modeling_oie.record import Pieces, SlotOffsets


class Tuple(TypedDict):
    subject: str
    relation: str
    object: str
    arguments: list[str]
    context: str | None
    anchor: int | None  # where the word that heads the predicate starts, if the source says
    offsets: SlotOffsets | None  # None where the source has plain strings


class Listing(TypedDict):
    anchor: int  # where the last coordinator starts
    conjuncts: Pieces


class ParsedWord(TypedDict):
    start: int
    tag: str
    dependency: str
    head: int  # where its head starts; a root is its own head


class Row(TypedDict):
    sentence: str
    tuples: list[Tuple]
    lists: NotRequired[list[Listing]]  # only where lists were labelled
    parse: NotRequired[list[ParsedWord]]  # only where the tuples come from one


def plain_tuple(relation: str, arguments: Sequence[str], context: str | None = None) -> Tuple:
    """Make a tuple from the benchmarks' form: a relation and its arguments in order."""
    subject, object_, *further = [argument.strip() for argument in arguments] + [""] * (2 - len(arguments))
    return Tuple(
        subject=subject,
        relation=relation.strip(),
        object=object_,
        arguments=[argument for argument in further if argument],
        context=context or None,
        anchor=None,
        offsets=None,
    )


def group_by_sentence(pairs: Iterable[tuple[str, Tuple]]) -> Iterator[Row]:
    grouped: dict[str, list[Tuple]] = {}
    for sentence, found in pairs:
        grouped.setdefault(sentence.strip(), []).append(found)
    return (Row(sentence=sentence, tuples=tuples) for sentence, tuples in grouped.items())
