"""Merge a LoRA adapter into its base."""

import copy
from typing import Any

from .checkpoint import base_weights, has_adapter


def plain_copy(model: Any) -> Any:
    """A new model on the CPU, with no adapter, that computes what `model` does."""
    weights = base_weights(model)
    for name, module in model.named_modules() if has_adapter(model) else []:
        active = [] if getattr(module, "disable_adapters", True) else module.active_adapters
        for adapter in active:
            if hasattr(module, "get_delta_weight") and adapter in module.r and not module.merged:
                weights[f"{name}.weight"] = weights[f"{name}.weight"] + module.get_delta_weight(adapter).detach()
            elif adapter in getattr(module, "modules_to_save", ()):
                weights |= module.modules_to_save[adapter].state_dict(prefix=f"{name}.")
    plain = type(model)(copy.deepcopy(model.config))
    weights |= {tied: weights[own] for tied, own in plain.all_tied_weights_keys.items()}
    weights |= {name: own for name, own in plain.state_dict().items() if name.split(".")[0] in plain.training_only}
    plain.load_state_dict(weights)
    return plain.eval()
