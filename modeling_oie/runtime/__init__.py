"""The default architecture on ONNX Runtime. Only `export` and `mirror` import torch."""

import os
from collections.abc import Mapping
from typing import Any

# ONNX Runtime's builds report their use to Microsoft, unless this is set before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def is_exportable(config: Mapping[str, Any]) -> bool:
    backbone = config.get("backbone_config") or {}
    return config.get("model_type") == "oie-anchor" and backbone.get("model_type") == "bert"
