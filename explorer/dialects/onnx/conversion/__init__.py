"""From a `ModelProto` to a module, and back."""
