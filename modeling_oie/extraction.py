"""Documents in, records out: split, batch by length across documents, and restore the order. No torch here."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from numbers import Real

from .forms import records_of
from .quotations import attributed
from .record import FORMS, Record
from .sentences import sentence_spans
from .statements import Reading
from .words import Piece, WordEncoder

# From pieces, and whether their lists are needed.
Reader = Callable[[Sequence[Piece], bool], Iterable[Reading]]

_BATCH_SIZE = 32
_WINDOW = 512  # the pieces that are read together


@dataclass(frozen=True)
class Options:
    """docs/pipeline.md describes them."""

    threshold: float
    form: str = "tuples"
    split_sentences: bool = True
    batch_size: int | None = None

    def __post_init__(self) -> None:
        if self.form not in FORMS:
            raise ValueError(f"form must be 'tuples' or 'triples', not {self.form!r}.")
        if not isinstance(self.threshold, Real) or not 0 <= self.threshold <= 1:
            raise ValueError(f"threshold must be a number from 0 to 1, not {self.threshold!r}.")
        if self.batch_size is not None and (not isinstance(self.batch_size, int) or self.batch_size < 1):
            raise ValueError(f"batch_size must be a whole number above 0, not {self.batch_size!r}.")


def stream_records(
    texts: Iterable[str], encoder: WordEncoder, read: Reader, options: Options
) -> Iterator[Record | None]:
    """Yield each text's records, then None. Only two windows of pieces are in memory at a time."""
    open_texts: deque[str] = deque()

    def pieces_and_ends() -> Iterator[Piece | None]:
        for number, text in enumerate(texts):
            if not isinstance(text, str):
                raise TypeError(f"Expected each input to be a string, but input {number} is {type(text).__name__}.")
            open_texts.append(text)
            for start, end in sentence_spans(text) if options.split_sentences else [(0, len(text))]:
                yield from encoder.pieces(text, start, end)
            yield None

    def piece_records() -> Iterator[list[Record] | None]:
        stream, size = pieces_and_ends(), max(_WINDOW, 8 * (options.batch_size or 0))
        windows = iter(lambda: list(islice(stream, size)), [])
        started = ((window, iter(read(list(filter(None, window)), options.form == "triples"))) for window in windows)
        # A reader with threads works on the next window while this one's records are built.
        for (window, readings), _ in pairwise(chain(started, [([], iter(()))])):
            for piece in window:
                yield piece and records_of(open_texts[0], piece, next(readings), options.form)

    found = piece_records()
    for first in found:
        own = chain.from_iterable(chain([first], iter(found.__next__, None))) if first is not None else ()
        # The threshold comes last, so that it only ever removes records.
        yield from (record for record in attributed(open_texts[0], own) if record["score"] >= options.threshold)
        open_texts.popleft()
        yield None


def by_text(stream: Iterable[Record | None]) -> Iterator[list[Record]]:
    records: list[Record] = []
    for record in stream:
        if record is None:
            yield records
            records = []
        else:
            records.append(record)


def length_batches(pieces: Sequence[Piece], size: int | None = None) -> list[list[int]]:
    """The pieces' indices in batches of like length, which waste little on padding."""
    order, size = sorted(range(len(pieces)), key=lambda index: len(pieces[index].token_ids)), size or _BATCH_SIZE
    return [order[start : start + size] for start in range(0, len(order), size)]


def by_length(read: Reader, batch_size: int | None = None) -> Reader:
    """Give `read` its pieces in `length_batches`, and restore their order."""

    def read_in_batches(pieces: Sequence[Piece], with_lists: bool) -> Iterator[Reading]:
        results: dict[int, Reading] = {}
        for batch in length_batches(pieces, batch_size):
            results.update(zip(batch, read([pieces[index] for index in batch], with_lists), strict=True))
        return (results[index] for index in range(len(pieces)))

    return read_in_batches
