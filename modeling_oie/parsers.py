"""Load a spaCy model. spaCy is optional, and is imported by name so that Hub code does not demand it."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module, metadata
from importlib.util import find_spec
from typing import Any


def require_parser(name: str) -> str:
    """Return the model's installed version."""
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        command = ("" if find_spec("spacy") else "pip install spacy && ") + f"python -m spacy download {name}"
        raise FileNotFoundError(f"The spaCy model {name} is missing. Install it: {command}") from None


@cache
def load_parser(name: str) -> Any:
    require_parser(name)
    return import_module("spacy").load(name)


def parse_words(sentences: Sequence[list[str]], name: str, components: Sequence[str]) -> Iterator[Any]:
    """Each list of words as a spaCy document, with only these components run."""
    language = load_parser(name)
    make_document = import_module("spacy.tokens").Doc
    unused = [other for other in language.pipe_names if other not in ("tok2vec", "transformer", *components)]
    return language.pipe((make_document(language.vocab, words=words) for words in sentences), disable=unused)
