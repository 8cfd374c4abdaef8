"""The default architecture on ONNX Runtime. Only `export` imports torch."""
