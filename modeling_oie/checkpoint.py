"""Write a checkpoint: weights, configuration, tokenizer and, if the model has one, its LoRA adapter."""

import copy
import json
import re
import shutil
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file

ADAPTER_CONFIG = "adapter_config.json"
ADAPTER_WEIGHTS = "adapter_model.safetensors"


def has_adapter(model: Any) -> bool:
    return bool(getattr(model, "_hf_peft_config_loaded", False))


def base_weights(model: Any) -> dict[str, torch.Tensor]:
    """The weights under an adapter, by the names they have without it. Tied weights come once."""
    return {
        re.sub(r"\.(?:base_layer|original_module)(?=\.)", "", name): weight
        for name, weight in model.state_dict().items()
        if not re.search(r"\.(?:lora_|modules_to_save\.)", name)
        and name not in model.all_tied_weights_keys
        and name.split(".")[0] not in model.training_only
    }


def save_checkpoint(model: Any, tokenizer: Any, folder: Path, half_size: bool = False) -> None:
    """An adapter is saved with its base, so it still works when the package's default model is a newer one.

    Weights are stored in 16 bits if `half_size` asks for it, or if that loses nothing. They load in 32.
    """
    folder.mkdir(parents=True, exist_ok=True)
    weights = {name: weight.detach().cpu().contiguous() for name, weight in base_weights(model).items()}
    halved = {name: weight.half() if weight.is_floating_point() else weight for name, weight in weights.items()}
    is_lossless = all(torch.equal(halved[name].to(weight.dtype), weight) for name, weight in weights.items())
    save_file(halved if half_size or is_lossless else weights, folder / "model.safetensors", {"format": "pt"})

    config = copy.deepcopy(model.config)
    config.architectures, config.dtype = [type(model).__name__], torch.float32
    for key in ("auto_map", "custom_pipelines"):
        vars(config).pop(key, None)
    for name in config.sub_configs:
        getattr(config, name).name_or_path = ""
        getattr(config, name).dtype = torch.float32
    config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)

    if has_adapter(model):
        model.save_pretrained(folder)
        update_json(folder / ADAPTER_CONFIG, base_model_name_or_path=None)
    else:  # one left from an earlier save would be applied to these weights
        for name in (ADAPTER_CONFIG, ADAPTER_WEIGHTS):
            (folder / name).unlink(missing_ok=True)
    for file in folder.glob("*model.safetensors"):
        shutil.copymode(folder / "config.json", file)  # safetensors writes files that only their owner can read


def update_json(path: Path, **values: Any) -> None:
    content = json.loads(path.read_text(encoding="utf-8")) | values
    path.write_text(json.dumps(content, indent=2, sort_keys=True) + "\n", encoding="utf-8")
