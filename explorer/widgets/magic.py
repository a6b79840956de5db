"""The `%%explore` cell magic."""

from __future__ import annotations

from typing import Any

from explorer.ir import ExplorerError
from explorer.program.loading import parse
from explorer.widgets.explorer import Explorer


def register_magic(shell: Any) -> None:
    def explore(line: str, cell: str) -> Explorer:
        """`%%explore [toy|mlir|onnx|babylon] [as NAME]`: step through the program in this cell.

        With `as NAME`, that variable gets the `Program`.
        """
        words = line.split()
        name = words[-1] if words[-2:-1] == ["as"] else None
        formats = words[:-2] if name else words
        if len(formats) > 1 or (name and not name.isidentifier()):
            raise ExplorerError("write %%explore [toy|mlir|onnx|babylon] [as NAME]")
        format = (
            {"onnx": "onnxtxt"}.get(formats[0].lower(), formats[0].lower()) if formats else None
        )
        # The blank line stands for the magic's own, so that line numbers are the cell's.
        program = parse("\n" + cell, format)
        if name:
            shell.user_ns[name] = program
        return Explorer(program)

    shell.register_magic_function(explore, "cell")
