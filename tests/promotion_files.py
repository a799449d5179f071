"""Writes Pro Motion projects."""

import io
import struct
import zipfile

from PIL import Image


def stm(rows):
    """A cell is a tile's number, or that with its horizontal and its vertical flip."""
    cells = [cell if isinstance(cell, tuple) else (cell, 0, 0) for row in rows for cell in row]
    packed = b"".join(struct.pack("<HBB", *cell) for cell in cells)
    return b"STMP" + struct.pack("<HH", len(rows[0]), len(rows)) + packed


def bmp(picture):
    file = io.BytesIO()
    picture.save(file, "BMP")
    return file.getvalue()


def write_project(path, tiles, layers, alpha=None, members=(), **settings):
    """`tiles` is one indexed row of squares. A layer, top first, has its settings and `frames`."""
    side, rows = tiles.height, layers[0]["frames"][0]
    settings = {
        "projectType": "tileMap",
        "width": len(rows[0]) * side,
        "height": len(rows) * side,
        "frameCount": len(layers[0]["frames"]),
        "enableAlpha": int(alpha is not None),
        "tileMapping.tileWidth": side,
        "tileMapping.tileHeight": side,
        **settings,
    }
    lines = ["\ufeff[_ident_pm_project]", "version=8", "[settings]"]
    lines += [f"{key}={value}" for key, value in settings.items()]
    lines += ["[layers]", f"layerCount={len(layers)}"]
    parts = {"~pmotion.tlc": bmp(tiles)}
    if alpha is not None:
        parts["~pmotion.tla"] = bmp(Image.new("L", tiles.size, alpha))
    for number, layer in enumerate(layers):
        lines += [f"layer{number}.{key}={value}" for key, value in layer.items() if key != "frames"]
        for frame, cells in enumerate(layer["frames"], 1):
            parts[f"~layer-{number}~tilemap-{frame}.stm"] = stm(cells)
    parts = {"~pmotion.pmp": "\r\n".join(lines).encode(), **parts, **dict(members)}
    with zipfile.ZipFile(path, "w") as archive:
        for name, contents in parts.items():
            archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)
