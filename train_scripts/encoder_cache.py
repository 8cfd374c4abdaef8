"""Keep a frozen encoder's outputs on disk, so that later epochs and later runs need not compute them."""

import hashlib
import sqlite3
import weakref
from typing import Any

import numpy as np
import torch
from torch import Tensor

from modeling_oie.files import cache_folder
from modeling_oie.hardware import has_fast_bfloat16


def cache_frozen_outputs(model: Any) -> None:
    """Does nothing to a model whose encoder learns."""
    if model.frozen_backbone:
        model.stored_outputs = _StoredOutputs(model.frozen_backbone)


class _StoredOutputs:
    """One file for each encoder, named by its weights and settings. Outputs are keyed by token ids, in 16 bits."""

    def __init__(self, backbone: Any) -> None:
        self._backbone = backbone
        settings = {key: value for key, value in backbone.config.to_dict().items() if "name_or_path" not in key}
        digest = hashlib.sha256(ascii(sorted(settings.items())).encode())
        for weight in backbone.state_dict().values():
            digest.update(weight.cpu().contiguous().numpy())
        cache_folder().mkdir(parents=True, exist_ok=True)
        self._store = sqlite3.connect(cache_folder() / f"outputs-{digest.hexdigest()[:16]}.sqlite", timeout=600)
        self._store.execute("CREATE TABLE IF NOT EXISTS outputs (tokens BLOB PRIMARY KEY, vectors BLOB)")
        weakref.finalize(self, self._store.close)

    def __call__(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        lengths = attention_mask.sum(1).tolist()
        keys = [row[:length].tobytes() for row, length in zip(input_ids.cpu().numpy(), lengths, strict=True)]
        query = "SELECT vectors FROM outputs WHERE tokens = ?"
        found = [self._store.execute(query, [key]).fetchone() for key in keys]
        outputs = np.zeros((*input_ids.shape, self._backbone.config.hidden_size), np.float16)
        for row, stored in enumerate(found):
            if stored:
                outputs[row, : lengths[row]] = np.frombuffer(stored[0], np.float16).reshape(lengths[row], -1)
        if missing := [row for row, stored in enumerate(found) if not stored]:
            with torch.no_grad(), torch.autocast(input_ids.device.type, torch.bfloat16, enabled=has_fast_bfloat16()):
                computed = self._backbone(input_ids=input_ids[missing], attention_mask=attention_mask[missing])
            outputs[missing] = computed.last_hidden_state.half().cpu().numpy()
            with self._store:
                entries = ((keys[row], outputs[row, : lengths[row]].tobytes()) for row in missing)
                self._store.executemany("INSERT OR IGNORE INTO outputs VALUES (?, ?)", entries)
        return torch.from_numpy(outputs).to(input_ids.device).float()
