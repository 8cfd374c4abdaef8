"""Records as a Parquet file."""

import json
from itertools import islice
from pathlib import Path

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

_ROWS_PER_GROUP = 10_000
_PIECES = pa.list_(pa.list_(pa.int64()))
_OFFSETS = {
    **dict.fromkeys(("subject", "relation", "object"), _PIECES),
    "arguments": pa.list_(_PIECES),
    "context": _PIECES,
    "sentence": pa.list_(pa.int64()),
}
_FIELDS = {
    **dict.fromkeys(("subject", "relation", "object"), pa.string()),
    "arguments": pa.list_(pa.string()),
    "score": pa.float64(),
    **dict.fromkeys(("negated", "modal"), pa.bool_()),
    **dict.fromkeys(("context", "context_type", "sentence"), pa.string()),
    "offsets": pa.struct(_OFFSETS),
    "source": pa.string(),
}


def write_parquet(json_lines: Path, path: Path, has_text_ids: bool) -> None:
    schema = pa.schema(_FIELDS | {"document": pa.string() if has_text_ids else pa.int64()})
    with json_lines.open("rb") as lines, ParquetWriter(path, schema) as writer:
        while rows := list(map(json.loads, islice(lines, _ROWS_PER_GROUP))):
            for row in rows if has_text_ids else []:
                row["document"] = str(row["document"])
            writer.write_table(pa.Table.from_pylist(rows, schema))
