import struct
from pathlib import Path

import pytest


@pytest.fixture
def world():
    """A world that names the elements 2, 3 and 11, and has no editor tables."""
    names = {2: b"WALL", 3: b"GEM", 11: b"BAT"}
    records = (bytes([len(names.get(kind, b""))]) + names.get(kind, b"") for kind in range(256))
    elements = bytes(148) + b"".join(records)
    file = Path("world.sz0")
    file.write_bytes(b"ELEMENT\0" + struct.pack("<HH", 0, len(elements)) + elements)
    return file
