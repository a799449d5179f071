"""Writes Aseprite files. Each function but the last gives one chunk."""

import struct
import zlib
from pathlib import Path

X_FLIP, Y_FLIP, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def string(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def layer(name, flags=1, kind=0, level=0, mode=0, opacity=255):
    """A tilemap, of kind 2, has tileset 0."""
    fields = struct.pack("<HHH4xHB3x", flags, kind, level, mode, opacity)
    return chunk(0x2004, fields + string(name) + bytes(4 if kind == 2 else 0))


def any_cel(number, kind, body, at=(0, 0), opacity=255, z_index=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", number, *at, opacity, kind, z_index) + body)


def cel(number, picture, **more):
    body = struct.pack("<HH", *picture.size) + zlib.compress(picture.tobytes())
    return any_cel(number, 2, body, **more)


def linked_cel(number, frame, **more):
    return any_cel(number, 1, struct.pack("<H", frame), **more)


def tilemap_cel(number, rows, **more):
    masks = [TRANSPOSE - 1, X_FLIP, Y_FLIP, TRANSPOSE]
    cells = b"".join(struct.pack(f"<{len(row)}I", *row) for row in rows)
    fields = struct.pack("<HHH4I10x", len(rows[0]), len(rows), 32, *masks)
    return any_cel(number, 3, fields + zlib.compress(cells), **more)


def tileset(column, flags=6):
    """Square tiles, one under another."""
    side, packed = column.width, zlib.compress(column.tobytes())
    fields = struct.pack("<IIIHH16x", 0, flags, column.height // side, side, side)
    return chunk(0x2023, fields + string("tiles") + struct.pack("<I", len(packed)) + packed)


def palette(colors):
    entries = b"".join(struct.pack("<H4B", 0, *color) for color in colors)
    return chunk(0x2019, struct.pack("<III8x", len(colors), 0, len(colors) - 1) + entries)


def write_sprite(path, size, frames, depth=32, flags=1, milliseconds=100):
    """A frame is a list of chunks."""
    body = b""
    for chunks in frames:
        whole = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(whole) + 16, 0xF1FA, 0, milliseconds, len(chunks))
        body += whole
    header = struct.pack("<IHHHHHI", len(body) + 128, 0xA5E0, len(frames), *size, depth, flags)
    Path(path).write_bytes(header.ljust(128, b"\0") + body)
