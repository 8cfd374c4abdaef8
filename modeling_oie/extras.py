"""Heavy dependencies are extras. A missing one names its install command."""

from collections.abc import Iterator
from contextlib import contextmanager

_EXTRAS = {"gradio": "demo", "ray": "ray", "langchain_neo4j": "langchain", "llama_index": "llamaindex"} | dict.fromkeys(
    ("accelerate", "datasets", "evaluate", "matplotlib", "peft", "pydantic", "scipy", "spacy"), "train"
)


class MissingExtra(ImportError):
    pass


@contextmanager
def naming_extras() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _EXTRAS:
            raise
        command = f'pip install ".[{_EXTRAS[error.name]}]"'
        raise MissingExtra(f"{error.name} is missing. In your clone of modeling-oie, run: {command}") from None
