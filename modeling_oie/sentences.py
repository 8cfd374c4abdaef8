"""Find the sentences of a raw document. The layout gives blocks; sentencex splits each block."""

import re
from collections.abc import Iterator

from sentencex import get_sentence_boundaries

Span = tuple[int, int]

_LINE = re.compile(r"([^\n\r\f\v\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_MARKER = re.compile(
    r"(?:(?P<heading>#{1,6})|[-*+•‣◦▪●–]|(?P<number>\d{1,3}(?:\.\d{1,3})*[.)]|\(?(?:[a-z]|[ivx]{1,4}|\d{1,2})\)))\s+"
)
_RULE = re.compile(r"[-=*_~]{3,}")
_FINISHED = re.compile(r"[.!?:…][\"'”’)\]]*$")
_DANGLING = re.compile(
    r"(?:[,(&-]|\b(?:an?|the|of|in|on|at|by|to|for|from|with|as|and|or|but|that|than|is|are|was|were|not))$"
)
_OPENER = re.compile(r"(?:The|An?|This|These|There|It|We|He|She|They|Our|In|If|When) ")
# sentencex raises on lone surrogates and reads line breaks as ends of sentences.
_UNSPLITTABLE = re.compile(r"[\ud800-\udfff]|[^\S ]")
# It takes "May." for an abbreviation, and ends a sentence at the dot of ".NET".
_MISREAD = re.compile(r"(?<= )(?:M(?=ay\. )|\.(?=\w))")
_QUOTATION_MARK = re.compile(r"[\"“”‘]|(?<!\w)['’]|['’](?!\w)")
_INNER_STOP = re.compile(r"\w[.?] [A-Z]")
_HEADING_LENGTH = 70
_WINDOW = 20_000


def sentence_spans(text: str) -> Iterator[Span]:
    r"""Yield the [start, end) of each sentence, heading, list item and table row.

    >>> text = "Results\nThe alloy resists\ncorrosion. It is cheap."
    >>> [text[start:end] for start, end in sentence_spans(text)]
    ['Results', 'The alloy resists\ncorrosion.', 'It is cheap.']
    """
    for paragraph in _paragraphs(text):
        for start, end in _blocks(text, paragraph):
            spans = (strip_span(text, *span) for span in _split_block(text, start, end))
            yield from (span for span in spans if span[0] < span[1])


def _split_block(text: str, start: int, end: int) -> Iterator[Span]:
    """sentencex takes quadratic time over unclosed quotation marks, so it gets a window at a time."""
    while start < end:
        stop = min(start + _WINDOW, end)
        window = _MISREAD.sub("_", _UNSPLITTABLE.sub(" ", text[start:stop]))
        spans = [(start + first, start + last) for first, last in _boundaries(window)]
        if stop < end:  # the last sentence may go on in the next window
            stop = (
                spans[-1][0] if len(spans) > 1 and spans[-1][0] > start else start + (window.rfind(" ") + 1 or _WINDOW)
            )
        yield from ((first, min(last, stop)) for first, last in spans if first < stop)
        start = stop


def _boundaries(text: str) -> Iterator[Span]:
    """sentencex keeps a quotation whole, so one with a stop inside is split again without its marks."""
    for found in get_sentence_boundaries("en", text):
        start, end = found["start_index"], found["end_index"]
        if _INNER_STOP.search(text, start, end) and _QUOTATION_MARK.search(text, start, end):
            offset = start
            for inner in get_sentence_boundaries("en", _QUOTATION_MARK.sub(" ", text[start:end]))[1:]:
                cut = offset + inner["start_index"]
                if _INNER_STOP.fullmatch(text, max(cut - 3, 0), cut + 1):
                    yield start, cut
                    start = cut
        yield start, end


def strip_span(text: str, start: int, end: int) -> Span:
    """Narrow a span to leave out the white space at its ends."""
    content = text[start:end].lstrip()
    start = end - len(content)
    return start, start + len(content.rstrip())


def _paragraphs(text: str) -> Iterator[list[Span]]:
    """Yield each run of lines between blank lines and rules."""
    lines: list[Span] = []
    for match in _LINE.finditer(text):
        start, end = strip_span(text, *match.span(1))
        if start < end and not _RULE.fullmatch(text, start, end):
            lines.append((start, end))
        elif lines:
            yield lines
            lines = []


def _blocks(text: str, paragraph: list[Span]) -> Iterator[Span]:
    """Join a paragraph's hard-wrapped lines, and drop its list and heading markers."""
    lines = [text[start:end] for start, end in paragraph]
    width = max(map(len, lines))
    unmarked_list = not any(line[0].islower() or _FINISHED.search(line) for line in lines)
    block_start, previous_end = paragraph[0][0], paragraph[0][0]
    previous, previous_opens, previous_is_closed = "", True, True
    for (start, end), line in zip(paragraph, lines, strict=True):
        marker = _MARKER.match(line)
        if marker and marker["number"] and _DANGLING.search(previous) and not previous.endswith(("and", "or", ",")):
            marker = None  # "... at the age of\n12. She ..."
        is_row = line.startswith("|") or "\t" in line[marker.end() if marker else 0 :]
        breaks = (
            previous_is_closed
            or marker is not None
            or is_row
            or (previous_opens and _stands_alone(previous, line, width, unmarked_list))
        )
        if breaks:
            if previous:
                yield block_start, previous_end
            block_start = start + (marker.end() if marker else 0)
        previous_opens = breaks or bool(_FINISHED.search(previous))
        previous_is_closed = is_row or bool(marker and marker["heading"])
        previous, previous_end = line, end
    yield block_start, previous_end


def _stands_alone(line: str, following: str, width: int, unmarked_list: bool) -> bool:
    """Tell a heading or an item without a marker from the first line of a wrapped sentence."""
    if not following.lstrip("\"'“‘(")[:1].isupper() or _FINISHED.search(line) or _DANGLING.search(line):
        return False
    if line.isupper() and following.isupper() and len(line) > _HEADING_LENGTH // 2:
        return False
    is_title = len(line) < _HEADING_LENGTH and all(word[0].isupper() for word in line.split() if len(word) > 3)
    next_word_would_fit = len(line) + len(following.split(maxsplit=1)[0]) < 0.7 * width
    return unmarked_list or is_title or next_word_would_fit or bool(_OPENER.match(following))
