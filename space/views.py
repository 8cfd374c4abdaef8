"""The demo's three views of a text's records, as HTML. Everything that comes from the text is escaped here."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from modeling_oie.record import TABLE_COLUMNS, Record, qualifier_note, table_row

_SLOTS = ("subject", "relation", "object", "arguments", "context")
_ROW_HEIGHT, _NODE_WIDTH, _WIDTH = 40, 290, 1100
_NODE_CHARACTERS, _EDGE_CHARACTERS = 38, 62
_ARROW = """<marker id="arrow" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto">
<path d="M0 0 8 4 0 8z"/></marker>"""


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


def fact_graph(records: Sequence[Record]) -> str:
    """Subjects on the left and objects on the right, each spelling once. What is no plain fact is dashed."""
    by_subject: dict[str, list[Record]] = {}
    for record in records:
        by_subject.setdefault(record["subject"].casefold(), []).append(record)
    objects: dict[str, int] = {}
    shapes, top = [], _ROW_HEIGHT // 2
    for group in by_subject.values():
        rows = range(top, top + len(group) * _ROW_HEIGHT, _ROW_HEIGHT)
        middle = (rows[0] + rows[-1]) // 2
        shapes.append(_node("subject", 0, middle, group[0]["subject"]))
        for row, record in zip(rows, group, strict=True):
            if (name := record["object"].casefold()) and name not in objects:
                objects[name] = row
                shapes.append(_node("object", _WIDTH - _NODE_WIDTH, row, record["object"]))
            shapes.append(_edge(record, middle, row, objects.get(name)))
        top = rows.stop
    return (
        f'<svg viewBox="0 0 {_WIDTH} {top}" role="img" aria-label="Graph of the facts">{_ARROW}{"".join(shapes)}</svg>'
    )


def _label(x: int, y: int, text: str, room: int) -> str:
    shown = text if len(text) <= room else text[: room - 1] + "…"
    return f'<text x="{x}" y="{y}"><title>{escape(text)}</title>{escape(shown)}</text>'


def _node(slot: str, x: int, y: int, text: str) -> str:
    box = f'<rect class="{slot}" x="{x}" y="{y - 14}" width="{_NODE_WIDTH}" height="28" rx="14"/>'
    return box + _label(x + _NODE_WIDTH // 2, y + 5, text, _NODE_CHARACTERS)


def _edge(record: Record, subject_y: int, y: int, object_y: int | None) -> str:
    left, right, note = _NODE_WIDTH, _WIDTH - _NODE_WIDTH, qualifier_note(record)
    route = f"M{left} {subject_y} L{left + 40} {y} H{right - 40}"
    ending = "" if object_y is None else f' L{right} {object_y}" marker-end="url(#arrow)'
    label = f"{record['relation']} ({note})" if note else record["relation"]
    path = f'<path class="edge{" qualified" * bool(note)}" d="{route}{ending}"/>'
    return path + _label(_WIDTH // 2, y - 6, label, _EDGE_CHARACTERS)
