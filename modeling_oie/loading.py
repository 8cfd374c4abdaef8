"""Load a pipeline by the names that the command line and the recipes take."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .record import TASK
from .registration import DEFAULT_MODEL


def resolve_model(name: str) -> str:
    """`default`, a folder or a Hub id."""
    if name == "default":
        return DEFAULT_MODEL
    if not Path(name).is_dir() and (name.count("/") != 1 or name.startswith((".", "/"))):
        raise FileNotFoundError(f"The model {name!r} is not a folder, a Hub id (owner/name) or 'default'.")
    return name


def model_folder(name: str) -> Path:
    """A model on the Hub is downloaded: its settings and safetensors, and no code or pickle."""
    if Path(resolved := resolve_model(name)).is_dir():
        return Path(resolved).resolve()
    from huggingface_hub import snapshot_download

    return Path(snapshot_download(name, allow_patterns=["*.json", "*model.safetensors"]))


def model_contents(folder: Path) -> Iterator[bytes]:
    """All that a checkpoint's results depend on, for a hash."""
    for path in sorted(path for pattern in ("*.json", "*model.safetensors") for path in folder.glob(pattern)):
        yield path.read_bytes()


def load_pipeline(name: str = "default", **options: Any) -> Any:
    """Runs this package's code, never a repository's own."""
    import torch
    from transformers import pipeline

    from .pipeline_oie import OpenInformationExtractionPipeline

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
