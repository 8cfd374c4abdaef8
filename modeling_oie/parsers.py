"""Load a spaCy model. spaCy is optional, and is imported by name so that Hub code does not demand it."""

from functools import cache
from importlib import import_module, metadata
from typing import Any


def require_parser(name: str) -> str:
    """Return the model's installed version."""
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        raise FileNotFoundError(
            f"The spaCy model {name} is missing. Install it: python -m spacy download {name}"
        ) from None


@cache
def load_parser(name: str) -> Any:
    require_parser(name)
    return import_module("spacy").load(name)
