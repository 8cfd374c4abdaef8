"""Model-labelled classes of lower-cased words. train_scripts/word_classes.py makes the file."""

import json
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("word_classes.json")


@cache
def words_of(kind: str) -> frozenset[str]:
    """`common`, with `person` and `group` nouns; or names: `male`, `female`, `surname`, `place`, `organisation`,
    `adjective`."""
    return frozenset(_classes()[kind].split())


@cache
def _classes() -> dict[str, str]:
    return json.loads(FILE.read_bytes())
