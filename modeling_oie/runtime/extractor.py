"""Extraction for the command line, which imports torch only if the model needs it or has no graph yet."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tokenizers import Tokenizer

from modeling_oie.extraction import Options, stream_records
from modeling_oie.loading import load_pipeline, model_contents, model_folder
from modeling_oie.record import Record
from modeling_oie.runtime import is_exportable
from modeling_oie.runtime.cache import cached_graph
from modeling_oie.runtime.session import Session
from modeling_oie.words import WordEncoder

Extractor = Callable[[Iterable[str]], Iterator[Record | None]]


def load_extractor(model: str = "default", device: str | None = None, **options: Any) -> Extractor:
    """It gives the records that the pipeline does with these options, and None after each text."""
    folder = model_folder(model)
    options = {name: value for name, value in options.items() if value is not None}
    is_whole = all((folder / name).is_file() for name in ("config.json", "model.safetensors", "tokenizer.json"))
    config = json.loads((folder / "config.json").read_bytes()) if is_whole else {}
    is_on_cpu = device == "cpu" or (device is None and not shutil.which("nvidia-smi"))
    if not (is_on_cpu and is_exportable(config)):
        return load_pipeline(model, device=device, **options).stream_records

    def export() -> bytes:
        from modeling_oie.runtime.export import export_graph

        return export_graph(load_pipeline(model, device="cpu", backend="torch").model)

    checked = Options(**{"threshold": config["threshold"], **options})
    session = Session(cached_graph(model_contents(folder), export), config)
    encoder = WordEncoder(Tokenizer.from_file(str(folder / "tokenizer.json")), config["max_piece_tokens"])
    return lambda texts: stream_records(texts, encoder, session.read, checked)
