"""Read a system's output, and pair it with a benchmark's sentences."""

import json
import math
import re
import string
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from modeling_oie.datasets_scripts.schema import plain_tuple
from modeling_oie.files import read_text
from modeling_oie.metrics.curves import Tuples

_IGNORED = re.compile(rf"-[LR][RSC]B-|[\s{re.escape(string.punctuation)}]")
_FIELD_TYPES = {"sentence": str, "subject": str, "relation": str, "object": str, "arguments": list}


def sentence_key(sentence: str) -> str:
    """Sentences pair up whatever their spaces, punctuation and bracket escapes."""
    return _IGNORED.sub("", sentence)


def read_predictions(path: str | Path) -> Iterator[dict[str, Any]]:
    """Read JSON Lines of records, or CaRB's tabbed form: sentence, confidence, relation, arguments."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line := line.strip():
            try:
                found = _from_tabbed(line) if "\t" in line else _from_json(line)
                if not math.isfinite(found["score"]):
                    raise ValueError(f"the confidence is {found['score']}")
            except (ValueError, TypeError) as error:
                raise ValueError(f"{path}, line {number}: {error}") from None
            yield found


def _from_tabbed(line: str) -> dict[str, Any]:
    fields = line.split("\t")
    if len(fields) < 3:
        raise ValueError("expected a sentence, a confidence, a relation and its arguments, parted by tabs")
    return {**plain_tuple(fields[2], fields[3:]), "sentence": fields[0], "score": float(fields[1])}


def _from_json(line: str) -> dict[str, Any]:
    if not line.startswith("{"):
        raise ValueError("neither a JSON record nor fields parted by tabs")
    found = {"object": "", "arguments": [], "score": 1.0, **json.loads(line)}
    for field, kind in _FIELD_TYPES.items():
        if not isinstance(found.get(field), kind):
            raise ValueError(f"{field!r} is missing or not a {kind.__name__}")
    if not all(isinstance(argument, str) for argument in found["arguments"]):
        raise ValueError("'arguments' holds something other than strings")
    return found


def pair_up(predictions: Iterable[Mapping[str, Any]], sentences: Iterable[str]) -> list[Tuples]:
    """One list of predictions for each sentence."""
    grouped: dict[str, list[Mapping[str, Any]]] = {}
    for found in predictions:
        grouped.setdefault(sentence_key(found["sentence"]), []).append(found)
    return [grouped.get(sentence_key(sentence), []) for sentence in sentences]
