"""What an offline page holds."""

import base64
import gzip
import json
import re
from pathlib import Path


def stored(page):
    """Its parts by name, with all that is in the pool put in its place."""
    packed = re.search(r'id="frames">([^<]*)', Path(page).read_text(encoding="utf-8"))[1]
    parts = {}
    for text in packed.split():
        parts |= json.loads(gzip.decompress(base64.b64decode(text)))
    pool = parts.pop("pool")

    def unpacked(item):
        if isinstance(item, list):
            return list(map(unpacked, item))
        if not isinstance(item, dict):
            return item
        if isinstance(place := item.get("$"), list):
            return [unpacked(pool[each]) for each in place]
        if place is not None:
            return unpacked(pool[place])
        return {name: unpacked(value) for name, value in item.items()}

    return unpacked(parts)
