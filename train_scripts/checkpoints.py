"""The state that lets a killed run go on. It is one safetensors file, replaced in a single step."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

STATE_FILE = "training_state.safetensors"


@dataclass
class Progress:
    fingerprint: str  # of the recipe and its data
    step: int = 0
    is_finished: bool = False
    seconds: float = 0.0
    best_step: int = 0
    best_scores: dict[str, float] = field(default_factory=dict)
    scaler: dict[str, Any] = field(default_factory=dict)


def trainable(model: torch.nn.Module) -> dict[str, torch.nn.Parameter]:
    return {name: weight for name, weight in model.named_parameters() if weight.requires_grad}


def save_state(folder: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer, progress: Progress) -> None:
    tensors: dict[str, torch.Tensor] = {f"model/{name}": weight.detach() for name, weight in trainable(model).items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors.update({f"optimizer/{index}/{name}": value for name, value in state.items()})
    save_progress(folder, progress, {name: tensor.cpu().contiguous() for name, tensor in tensors.items()})


def save_progress(folder: Path, progress: Progress, tensors: dict[str, torch.Tensor] | None = None) -> None:
    """Before the first step and after the last there are no tensors to keep."""
    partial = folder / f"{STATE_FILE}.partial"
    save_file(tensors or {}, partial, {"progress": json.dumps(asdict(progress))})
    partial.replace(folder / STATE_FILE)


def read_progress(folder: Path) -> Progress | None:
    if not (folder / STATE_FILE).exists():
        return None
    with safe_open(folder / STATE_FILE, "pt") as file:
        return Progress(**json.loads(file.metadata()["progress"]))


def restore_state(folder: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer) -> None:
    tensors = load_file(folder / STATE_FILE)
    with torch.no_grad():
        for name, weight in trainable(model).items():
            weight.copy_(tensors.pop(f"model/{name}"))
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key, value in tensors.items():
        _, index, name = key.split("/")
        state.setdefault(int(index), {})[name] = value.clone()
    optimizer.load_state_dict({"state": state, "param_groups": optimizer.state_dict()["param_groups"]})
