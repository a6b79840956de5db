"""The page's JavaScript and CSS, which the widgets and the offline file share."""

from __future__ import annotations

import re
import string
from pathlib import Path

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)


def script(entry: str) -> str:
    """The ES module `entry`, with the modules it imports pasted above it.

    A widget's code arrives as one string, from which no relative import can resolve. So the
    modules share one scope, and their top-level names must differ.
    """
    bodies: dict[str, str] = {}

    def include(name: str) -> None:
        source = (_HERE / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            if imported not in bodies:
                include(imported)
        bodies[name] = _IMPORT.sub("", source)

    include(entry)
    return "\n".join(bodies.values())


def stylesheet() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_HERE.glob("*.css")))


def page_template() -> string.Template:
    return string.Template((_HERE / "page.html").read_text(encoding="utf-8"))
