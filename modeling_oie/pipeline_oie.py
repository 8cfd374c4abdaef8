"""The `open-information-extraction` pipeline."""

import os
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import torch
from transformers import Pipeline

from .checkpoint import save_checkpoint
from .extraction import DEFAULT_BATCH_SIZE, extract
from .record import Record
from .words import WordEncoder

_OPTIONS = {"form": "tuples", "threshold": None, "split_sentences": True, "batch_size": DEFAULT_BATCH_SIZE}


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
        if backend not in ("auto", "torch"):
            raise ValueError(f"backend={backend!r} is not available; use 'auto' or 'torch'.")
        options = {name: kwargs.pop(name) for name in _OPTIONS if name in kwargs}
        kwargs.pop("local_files_only", None)
        super().__init__(*args, **kwargs)
        if not hasattr(self.model, "predict"):
            raise ValueError(f"{type(self.model).__name__} is no OIE model. `oie train` makes one from an encoder.")
        self._options = {**_OPTIONS, **self._sanitize_parameters(**options)[0]}
        self._encoder = WordEncoder(self.tokenizer.backend_tokenizer, self.model.config.max_piece_tokens)
        self.model.eval()

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        if unknown := options.keys() - _OPTIONS.keys():
            raise TypeError(f"Unknown option {', '.join(sorted(unknown))}; the options are {', '.join(_OPTIONS)}.")
        options = {name: value for name, value in options.items() if value is not None}
        form, threshold, size = options.get("form", "tuples"), options.get("threshold", 0), options.get("batch_size", 1)
        if form != "tuples":
            raise ValueError(f"form={form!r} is not available; use 'tuples'.")
        if not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1:
            raise ValueError(f"threshold must be a number from 0 to 1, not {threshold!r}.")
        if not isinstance(size, int) or size < 1:
            raise ValueError(f"batch_size must be a whole number above 0, not {size!r}.")
        return options, {}, {}

    def __call__(  # type: ignore[override]
        self, inputs: str | Iterable[str], *, device: int | str | torch.device | None = None, **options: Any
    ) -> Any:
        """A string gives its records. A collection gives a list for each text; an iterator gives them lazily."""
        options = {**self._options, **self._sanitize_parameters(**options)[0]}
        if device is not None:
            self.device = torch.device("cpu" if device == -1 else device)
            self.model.to(self.device)
        if isinstance(inputs, str):
            return next(self._extract([inputs], options))
        is_sequence = isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")
        # A table or a mapping would be iterated by its column names.
        if not is_sequence or isinstance(inputs, bytes | bytearray | Mapping) or hasattr(inputs, "columns"):
            raise TypeError(
                f"Expected a string, or a list, iterator or data set column of strings, not {type(inputs).__name__}."
            )
        results = self._extract(inputs, options)
        return results if isinstance(inputs, Iterator) else list(results)

    def _extract(self, texts: Iterable[str], options: dict[str, Any]) -> Iterator[list[Record]]:
        threshold = self.model.config.threshold if options["threshold"] is None else options["threshold"]
        return extract(
            texts, self._encoder, self.model.predict, threshold, options["split_sentences"], options["batch_size"]
        )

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
