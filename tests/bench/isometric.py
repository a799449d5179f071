"""Generates a large isometric map, whose tiles overlap and lie on no grid of rectangles."""

import struct
from pathlib import Path
from random import Random

import workloads
from measure import workspace
from workloads import CLEAR, TILE, Sheet

WIDTH, HEIGHT = 64, 32
SIDE = 128  # cells


def diamond(sheet: Sheet, tile: int) -> list[bytes]:
    """A square tile turned and flattened, as rows of RGBA."""
    pixels = sheet.tiles[tile]

    def pixel(x: int, y: int) -> bytes:
        across, down = (x + 0.5) / WIDTH - 0.5, (y + 0.5) / HEIGHT
        u, v = down + across, down - across
        if not (0 <= u < 1 and 0 <= v < 1):
            return CLEAR
        start = 4 * (int(v * TILE) * TILE + int(u * TILE))
        return pixels[start : start + 4]

    return [b"".join(pixel(x, y) for x in range(WIDTH)) for y in range(HEIGHT)]


def prepare() -> Path:
    folder = workspace("isometric")
    sheet = Sheet(Random(2), soft=True)
    layer = workloads.terrain_layer(sheet, SIDE, SIDE)
    rows = [row for tile in range(len(sheet.tiles)) for row in diamond(sheet, tile)]
    (folder / "tiles.png").write_bytes(workloads.encode_rows(rows))
    gids = struct.pack(f"<{len(layer)}I", *map(workloads.tiled_gid, layer))
    text = workloads.tmx_text("isometric", (SIDE, SIDE), (WIDTH, HEIGHT), "tiles.png", [gids])
    (folder / "map.tmx").write_text(text)
    return folder / "map.tmx"
