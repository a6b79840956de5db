"""The ONNX dialect. `ops` describes its ops; `importer` and `exporter` convert whole models."""
