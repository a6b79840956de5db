"""Questions about a module that are answered without changing it."""
