"""Load a pipeline by the names that the command line and the recipes take."""

from pathlib import Path
from typing import Any

import torch
from transformers import pipeline

from .pipeline_oie import OpenInformationExtractionPipeline
from .record import TASK
from .registration import DEFAULT_MODEL


def resolve_model(name: str) -> str:
    """`default`, a folder or a Hub id."""
    if name == "default":
        return DEFAULT_MODEL
    if not Path(name).is_dir() and (name.count("/") != 1 or name.startswith((".", "/"))):
        raise FileNotFoundError(f"The model {name!r} is not a folder, a Hub id (owner/name) or 'default'.")
    return name


def load_pipeline(name: str = "default", **options: Any) -> OpenInformationExtractionPipeline:
    """Runs this package's code, never a repository's own."""
    if isinstance(device := options.get("device"), str):
        try:
            torch.empty(0, device=device)
        except (RuntimeError, AssertionError):
            raise ValueError(f"There is no device {device!r} here.") from None
    return pipeline(  # type: ignore[call-overload]
        TASK,
        model=resolve_model(name),
        pipeline_class=OpenInformationExtractionPipeline,
        trust_remote_code=False,
        **options,
    )
