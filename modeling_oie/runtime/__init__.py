"""The default architecture on ONNX Runtime. Only `export` and `mirror` import torch."""

import os

# ONNX Runtime's builds report their use to Microsoft, unless this is set before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
