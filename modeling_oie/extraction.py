"""Documents in, records out: split, batch by length across documents, and restore the order. No torch here."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from .quotations import attribute_quotations
from .record import Record
from .sentences import sentence_spans
from .statements import Statement, build_record
from .words import Piece, WordEncoder

Predictor = Callable[[Sequence[Piece]], list[list[Statement]]]

DEFAULT_BATCH_SIZE = 32
_BATCHES_PER_WINDOW = 32  # a window's pieces are sorted by length together


def extract(
    texts: Iterable[str],
    encoder: WordEncoder,
    predict: Predictor,
    threshold: float,
    split_sentences: bool = True,
    batch_size: int = DEFAULT_BATCH_SIZE,
) -> Iterator[list[Record]]:
    """Yield one list of records for each text. Only a window of pieces is in memory at a time."""
    open_texts: deque[str] = deque()

    def pieces_and_ends() -> Iterator[Piece | None]:
        for number, text in enumerate(texts):
            if not isinstance(text, str):
                raise TypeError(f"Expected each input to be a string, but input {number} is {type(text).__name__}.")
            open_texts.append(text)
            for start, end in sentence_spans(text) if split_sentences else [(0, len(text))]:
                yield from encoder.pieces(text, start, end)
            yield None

    stream = pieces_and_ends()
    records: list[Record] = []
    while window := list(islice(stream, batch_size * _BATCHES_PER_WINDOW)):
        predictions = _predict_by_length([piece for piece in window if piece], predict, batch_size)
        for piece in window:
            if piece:
                records += _records(open_texts[0], piece, next(predictions))
            else:
                # The threshold comes last, so that it only ever removes records.
                attribute_quotations(open_texts.popleft(), records)
                yield [record for record in records if record["score"] >= threshold]
                records = []


def _predict_by_length(pieces: list[Piece], predict: Predictor, batch_size: int) -> Iterator[list[Statement]]:
    order = sorted(range(len(pieces)), key=lambda index: len(pieces[index].token_ids))
    results: dict[int, list[Statement]] = {}
    for start in range(0, len(order), batch_size):
        batch = order[start : start + batch_size]
        results.update(zip(batch, predict([pieces[index] for index in batch]), strict=True))
    return (results[index] for index in range(len(pieces)))


def _records(text: str, piece: Piece, statements: list[Statement]) -> list[Record]:
    """In text order. Where two anchors give one statement, the likelier one stays."""
    distinct: dict[str, tuple[int, Record]] = {}
    for statement in sorted(statements, key=lambda statement: statement.score):
        if record := build_record(text, piece, statement):
            distinct[repr(statement[:4])] = statement.anchor, record
    return [record for _, record in sorted(distinct.values(), key=lambda pair: pair[0])]
