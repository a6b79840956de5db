"""What a reader is given."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from explorer.ir import Limits


@dataclass(frozen=True)
class Source:
    text: str = ""
    """Decoded, with "\\n" for every line end. Empty for a binary file."""
    path: Path | None = None
    limits: Limits = field(default_factory=Limits)
    chunk: int | None = None
    """Which of an MLIR file's `// -----` parts to read, counting from 0."""
    initializers: Mapping[str, Any] = field(default_factory=dict)
    """Data for the weights that a Babylon model only names."""

    @property
    def name(self) -> str:
        """For locations and messages."""
        return self.path.name if self.path else ""
