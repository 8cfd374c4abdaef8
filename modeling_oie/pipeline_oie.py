"""The `open-information-extraction` pipeline."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

import torch
from transformers import Pipeline

from .checkpoint import save_checkpoint
from .extraction import Options, Reader, by_length, by_text, stream_records
from .record import Record
from .words import WordEncoder

_OPTIONS = [field.name for field in fields(Options)]
_GPU_BATCH_SIZE = 256


class OpenInformationExtractionPipeline(Pipeline):
    """Finds the statements in text. docs/pipeline.md describes the record and the options.

    >>> import modeling_oie
    >>> from transformers import pipeline
    >>> extract = pipeline("open-information-extraction")
    >>> [(fact["subject"], fact["relation"], fact["object"]) for fact in extract("Orbix sells batteries.")]
    [('Orbix', 'sells', 'batteries')]
    """

    model: Any
    tokenizer: Any
    _load_tokenizer: Any = True
    _load_processor: Any = False
    _load_image_processor: Any = False
    _load_video_processor: Any = False
    _load_feature_extractor: Any = False

    def __init__(self, *args: Any, backend: str = "auto", **kwargs: Any) -> None:
        if backend not in ("auto", "torch", "onnx"):
            raise ValueError(f"backend must be 'auto', 'torch' or 'onnx', not {backend!r}.")
        options = {name: kwargs.pop(name) for name in _OPTIONS if name in kwargs}
        kwargs.pop("local_files_only", None)
        if backend == "onnx" and kwargs.get("device") is None:
            kwargs["device"] = "cpu"
        super().__init__(*args, **kwargs)
        if not hasattr(self.model, "predict"):
            raise ValueError(f"{type(self.model).__name__} is no OIE model. `oie train` makes one from an encoder.")
        self._options = self._sanitize_parameters(**options)[0]
        self._encoder = WordEncoder(self.tokenizer.backend_tokenizer, self.model.config.max_piece_tokens)
        self.model.eval()
        # A Hub repository carries these flat files alone, so its own code runs in PyTorch.
        has_runtime = backend != "torch" and type(self.model).__module__.startswith("modeling_oie.")
        self._mirror = None
        if has_runtime and import_module("modeling_oie.runtime").is_exportable(self.model.config.to_dict()):
            self._mirror = import_module("modeling_oie.runtime.mirror").Mirror(self.model)
        self._asked_backend = backend
        self._reader(None)

    @property
    def backend(self) -> str:
        """The back end in use: "onnx" or "torch"."""
        return "onnx" if self._mirror and self.device.type == "cpu" else "torch"

    def _reader(self, batch_size: int | None) -> Reader:
        if self._mirror and self.backend == "onnx":
            return self._mirror.read
        if self._asked_backend == "onnx":
            raise ValueError("backend='onnx' needs modeling-oie, a CPU, and an AnchorModel with a BERT encoder.")
        if self._asked_backend == "auto" and self.device.type == "cuda" and self.model.reads_in_half_precision:
            return by_length(torch.autocast("cuda", torch.float16)(self.model.read), batch_size or _GPU_BATCH_SIZE)
        return by_length(self.model.read, batch_size)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        if unknown := options.keys() - _OPTIONS:
            raise TypeError(f"Unknown option {', '.join(sorted(unknown))}; the options are {', '.join(_OPTIONS)}.")
        options = {name: value for name, value in options.items() if value is not None}
        Options(**{"threshold": 0, **options})
        return options, {}, {}

    def __call__(  # type: ignore[override]
        self, inputs: str | Iterable[str], *, device: int | str | torch.device | None = None, **options: Any
    ) -> Any:
        """A string gives its records. A collection gives a list for each text; an iterator gives them lazily."""
        if device is not None:
            self.device = torch.device("cpu" if device == -1 else device)
            self.model.to(self.device)
        if isinstance(inputs, str):
            return next(by_text(self.stream_records([inputs], **options)))
        is_sequence = isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")
        # A table or a mapping would be iterated by its column names.
        if not is_sequence or isinstance(inputs, bytes | bytearray | Mapping) or hasattr(inputs, "columns"):
            raise TypeError(
                f"Expected a string, or a list, iterator or data set column of strings, not {type(inputs).__name__}."
            )
        results = by_text(self.stream_records(inputs, **options))
        return results if isinstance(inputs, Iterator) else list(results)

    def stream_records(self, texts: Iterable[str], **options: Any) -> Iterator[Record | None]:
        """Each record as soon as it is made, and None after each text."""
        options = self._options | self._sanitize_parameters(**options)[0]
        checked = Options(**{"threshold": self.model.config.threshold, **options})
        return stream_records(texts, self._encoder, self._reader(checked.batch_size), checked)

    # Pipeline's three steps handle one input at a time, which would rule out batching across inputs.
    def preprocess(self, input_: Any, **options: Any) -> Any:
        return input_

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        return self(input_tensors)

    def postprocess(self, model_outputs: Any, **options: Any) -> Any:
        return model_outputs

    def save_pretrained(self, save_directory: str | os.PathLike[str], **kwargs: Any) -> None:
        """Save a checkpoint that loads without `trust_remote_code`. A Hub repository's pipeline saves its code too."""
        if self.model._auto_class:
            self.model.save_repository(save_directory, self.tokenizer)
        else:
            save_checkpoint(self.model, self.tokenizer, Path(save_directory))

    def push_to_hub(self, repo_id: str, **options: Any) -> str:
        """Upload a self-contained repository: weights, tokenizer, code and card."""
        return self.model.push_to_hub(repo_id, tokenizer=self.tokenizer, **options)
