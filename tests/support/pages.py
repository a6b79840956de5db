"""What an offline page holds."""

import base64
import gzip
import re
from pathlib import Path


def stored_text(page):
    """The JSON of all its parts, one after the other."""
    packed = re.search(r'id="frames">([^<]*)', Path(page).read_text(encoding="utf-8"))[1]
    return "".join(gzip.decompress(base64.b64decode(part)).decode() for part in packed.split())
