"""The demo's three views of a text's records, as HTML. Everything that comes from the text is escaped here."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from modeling_oie.graph.building import build_graph
from modeling_oie.graph.page import graph_page
from modeling_oie.record import TABLE_COLUMNS, Record, table_row

_SLOTS = ("subject", "relation", "object", "arguments", "context")


def _spans(record: Record) -> Iterator[tuple[str, list[int]]]:
    offsets = record["offsets"]
    arguments = [piece for pieces in offsets["arguments"] for piece in pieces]
    slots = offsets["subject"], offsets["relation"], offsets["object"], arguments, offsets["context"]
    return ((name, piece) for name, pieces in zip(_SLOTS, slots, strict=True) for piece in pieces)


def marked_text(text: str, records: Sequence[Record]) -> str:
    marks = [""] * len(text)
    spans = [span for record in records for span in _spans(record)]
    # Shorter spans are drawn over longer ones, so a reported clause shows its own slots.
    for slot, (start, end) in sorted(spans, key=lambda span: span[1][0] - span[1][1]):
        marks[start:end] = [slot] * (end - start)
    parts = []
    for slot, run in groupby(zip(marks, text, strict=True), key=lambda pair: pair[0]):
        words = escape("".join(character for _, character in run))
        parts.append(f'<mark class="{slot}">{words}</mark>' if slot else words)
    legend = " ".join(f'<span class="{slot}">{slot}</span>' for slot in _SLOTS)
    return f'<p class="legend">{legend}</p><p class="text">{"".join(parts)}</p>'


def fact_table(records: Sequence[Record]) -> str:
    rows = ["".join(f"<th>{header}</th>" for header in TABLE_COLUMNS)]
    rows += ["".join(f"<td>{escape(cell)}</td>" for cell in table_row(record)) for record in records]
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def fact_graph(triples: Sequence[Record]) -> str:
    """The page that `oie graph` writes, in a frame that cannot reach this one."""
    page = graph_page(build_graph(triples, qualified=True))
    return f'<iframe title="Graph of the facts" sandbox="allow-scripts" srcdoc="{escape(page)}"></iframe>'
