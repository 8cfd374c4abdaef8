"""A quotation of several sentences keeps its speaker, whom the model sees in only one of them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from .record import Pieces, Record, slot_text

_QUOTATION = re.compile(
    r"""
    # It ends at its closing mark or with its paragraph. A straight mark after a word or digit opens none.
    (?: “ | `` | (?<![^\s(\[:—]) " (?=\S) )  (?: (?! \n\s{0,20}\n | '' ) [^“”"] )++  (?: [”"] | '' )?
    # Single marks are also apostrophes, so these need a capital at the start and punctuation at the end.
    | (?<![^\s(\[:—]) [‘'] [A-Z]  (?: (?! \n\s{0,20}\n | [\s(\[:—][‘'] | [.,!?][’'] ) . )++  [.,!?][’']
    """,
    re.VERBOSE | re.DOTALL,
)


def attributed(text: str, records: Iterable[Record]) -> Iterator[Record]:
    """Give a context to each quoted statement that has none. `records` are in text order."""
    records = iter(records)
    held: deque[Record] = deque()
    speaker: Pieces = []
    previous_end = 0
    for quotation in _QUOTATION.finditer(text):
        start, end = quotation.span()
        while True:
            while held and held[0]["offsets"]["sentence"][1] <= start:
                yield held.popleft()
            if (held and held[-1]["offsets"]["sentence"][0] >= end) or not (following := next(records, None)):
                break
            held.append(following)
        nearby = [record for record in held if record["offsets"]["sentence"][0] < end]
        # In `"A," she said. "B."` the second quotation has the speaker of the first.
        continues = start - previous_end < 200 and not re.search(r"\n\s*\n", text[previous_end:start])
        speaker = _speaker(nearby, start, end) or (speaker if continues else [])
        previous_end = end
        for record in nearby:
            offsets = record["offsets"]
            core = offsets["subject"] + (offsets["relation"] or offsets["object"])
            if record["context"] is None and all(start < first and last <= end for first, last in core):
                # With no speaker in sight, the quotation mark itself says that the words are someone else's.
                offsets["context"] = [list(piece) for piece in speaker] or [[start, start + 1]]
                record["context"], record["context_type"] = slot_text(text, offsets["context"]), "attribution"
    yield from held
    yield from records


def _speaker(records: list[Record], start: int, end: int) -> Pieces:
    """The words outside the quotation that report it."""

    def outside(pieces: Pieces) -> Pieces:
        return [piece for piece in pieces if piece[1] <= start or piece[0] >= end]

    for record in records:
        offsets = record["offsets"]
        is_quoted = not outside(offsets["subject"])
        if is_quoted and record["context_type"] == "attribution" and outside(offsets["context"]):
            return outside(offsets["context"])
    for record in records:
        offsets = record["offsets"]
        content = [piece for pieces in (offsets["object"], *offsets["arguments"]) for piece in pieces]
        if outside(offsets["subject"]) and outside(offsets["relation"]) and outside(content) != content:
            return sorted(offsets["subject"] + offsets["relation"])
    return []
