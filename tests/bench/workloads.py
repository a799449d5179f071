"""Generates the maps that stm2png is measured on.

A workload is a folder with tiles.png (16x16 tiles), layerN.stm (layer1 is the bottom) and an
equivalent map.tmx. Cells and pixels are the same on every run; the compressed bytes inside
tiles.png and map.tmx may differ between zlib builds.
"""

import base64
import math
import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from xml.sax.saxutils import quoteattr

from measure import workspace

Color = tuple[int, int, int]
Tile = bytes  # RGBA, row by row
Layer = list[int]  # STM cells, row by row
Size = tuple[int, int]
Field = list[list[float]]

TILE = 16
SHEET_COLUMNS = 32
EMPTY = 0xFFFFFFFF
FLIP_H = 1 << 24
FLIP_V = 1 << 25
CLEAR = bytes(4)
PIXELS = [(x, y) for y in range(TILE) for x in range(TILE)]

# Water, sand, grass, earth, rock; and the height at which each gives way to the next.
TERRAINS: list[Color] = [
    (48, 96, 176), (208, 184, 120), (72, 144, 64), (128, 96, 64), (128, 128, 140),
]  # fmt: skip
TERRAIN_LIMITS = [0.33, 0.42, 0.60, 0.70]
SPRITE_COLORS: list[Color] = [
    (40, 112, 56), (96, 160, 48), (192, 64, 64), (224, 192, 72), (152, 96, 184), (160, 152, 144),
    (144, 88, 40), (216, 216, 224), (64, 160, 168), (216, 128, 48), (24, 88, 72), (208, 120, 160),
]  # fmt: skip
SHADES = 6  # per colour, in pixel-art sheets
FILL_VARIANTS = 8
EDGE_VARIANTS = 2
PROPS = 48
TREES = 8
NOISE_TILES = 1024


def below(rng: Random, limit: int) -> int:
    """A random integer from random() alone, whose sequence Python keeps stable."""
    return int(rng.random() * limit)


def value_noise(rng: Random, width: int, height: int, octaves: list[tuple[int, float]]) -> Field:
    """Smooth noise: the sum of one lattice for each (period, weight) octave."""
    field = [[0.0] * width for _ in range(height)]
    for period, weight in octaves:
        ease = [(i / period) * (i / period) * (3 - 2 * i / period) for i in range(period)]
        lines = []
        for _ in range(height // period + 2):
            knots = [rng.random() * weight for _ in range(width // period + 2)]
            lines.append([a + (b - a) * t for a, b in zip(knots, knots[1:]) for t in ease])
        for y in range(height):
            above, under, t = lines[y // period], lines[y // period + 1], ease[y % period]
            field[y] = [v + a + (b - a) * t for v, a, b in zip(field[y], above, under)]
    return field


class Sheet:
    """Paints tiles: few shades and hard alpha, or, if soft, many shades and soft alpha."""

    def __init__(self, rng: Random, soft: bool) -> None:
        self.rng = rng
        self.soft = soft
        self.tiles: list[Tile] = []

    def add(self, tile: Tile) -> int:
        self.tiles.append(tile)
        return len(self.tiles) - 1

    def grain(self, size: int = TILE) -> Field:
        return value_noise(self.rng, size, size, [(4, 0.5), (2, 0.3), (1, 0.2)])

    def shade(self, color: Color, light: float, alpha: int = 255) -> bytes:
        light = min(max(light, 0.0), 0.999)
        if not self.soft:
            light = (int(light * SHADES) + 0.5) / SHADES
        channels = [c * (0.55 + 0.8 * light) for c in color]
        if self.soft:
            channels = [c + 4 * self.rng.random() for c in channels]
        return bytes([*(min(int(c), 255) for c in channels), alpha])

    def ground(self, low: Color, high: Color, corners: int) -> int:
        """Add an opaque tile of `low`, with `high` in the corners named by a 4-bit mask."""
        grain = self.grain()
        nw, ne, sw, se = (corners >> bit & 1 for bit in range(4))
        pixels = []
        for x, y in PIXELS:
            u, v = (x + 0.5) / TILE, (y + 0.5) / TILE
            cover = (nw * (1 - u) + ne * u) * (1 - v) + (sw * (1 - u) + se * u) * v
            cover += (grain[x][y] - 0.5) * 0.4
            rim = 0.3 if 0.4 < cover <= 0.5 else 0.0
            pixels.append(self.shade(high if cover > 0.5 else low, grain[y][x] - rim))
        return self.add(b"".join(pixels))

    def sprite(self, color: Color, span: int) -> list[int]:
        """Add a lit, outlined blob of span x span tiles on a transparent background."""
        size = span * TILE
        grain = self.grain(size)
        smallest = 0.18 if span == 1 else 0.36
        rx, ry = (size * (smallest + (0.44 - smallest) * self.rng.random()) for _ in range(2))

        def pixel(x: int, y: int) -> bytes:
            u, v = (x + 0.5 - size / 2) / rx, (y + 0.5 - size / 2) / ry
            depth = 1 - math.sqrt(u * u + v * v) + (grain[x][y] - 0.5) * 0.6
            alpha = min(int((depth + 0.2) * 510), 255) if self.soft else 255 * (depth > 0)
            if alpha <= 0:
                return CLEAR
            return self.shade(color, grain[y][x] - 0.2 * (u + v) if depth > 0.15 else 0.0, alpha)

        return [
            self.add(b"".join(pixel(column * TILE + x, row * TILE + y) for x, y in PIXELS))
            for row in range(span)
            for column in range(span)
        ]


def terrain_layer(sheet: Sheet, columns: int, rows: int) -> Layer:
    """Opaque terrain: edge tiles chosen by their corners, and a random variant of each."""
    rng = sheet.rng
    variants: dict[tuple[int, int], list[int]] = {}
    for level, color in enumerate(TERRAINS):
        fills = [sheet.ground(color, color, 0) for _ in range(FILL_VARIANTS)]
        variants[level, 0] = fills + fills[:1] * FILL_VARIANTS  # the first is the common one
    for level, (low, high) in enumerate(zip(TERRAINS, TERRAINS[1:])):
        for corners in range(1, 15):
            edges = [sheet.ground(low, high, corners) for _ in range(EDGE_VARIANTS)]
            variants[level, corners] = edges

    heights = value_noise(rng, columns + 1, rows + 1, [(24, 0.7), (8, 0.3)])
    table = [sum(step / 100 >= limit for limit in TERRAIN_LIMITS) for step in range(101)]
    levels = [[table[int(h * 100)] for h in line] for line in heights]
    layer = []
    for top, bottom in zip(levels, levels[1:]):
        for nw, ne, sw, se in zip(top, top[1:], bottom, bottom[1:]):
            level = min(nw, ne, sw, se)
            corners = (nw > level) | (ne > level) << 1 | (sw > level) << 2 | (se > level) << 3
            choices = variants[level, corners]
            layer.append(choices[below(rng, len(choices))])
    return layer


def prop_layer(sheet: Sheet, columns: int, rows: int) -> Layer:
    """One-tile props on about a tenth of the cells, in clumps, some of them flipped."""
    rng = sheet.rng
    props = [sheet.sprite(SPRITE_COLORS[i % len(SPRITE_COLORS)], 1)[0] for i in range(PROPS)]

    def prop() -> int:
        tile = props[int(rng.random() * rng.random() * PROPS)]  # a few are common, most are rare
        return tile | FLIP_H * (rng.random() < 0.4) | FLIP_V * (rng.random() < 0.1)

    density = value_noise(rng, columns, rows, [(12, 1.0)])
    return [prop() if rng.random() < 0.33 * d * d else EMPTY for line in density for d in line]


def tree_layer(sheet: Sheet, columns: int, rows: int) -> Layer:
    """Woods of 2x2-tile trees, half of them mirrored."""
    rng = sheet.rng
    trees = [sheet.sprite(SPRITE_COLORS[(0, 1, 10, 9)[i % 4]], 2) for i in range(TREES)]
    density = value_noise(rng, columns, rows, [(16, 1.0)])
    layer = [EMPTY] * (columns * rows)
    for y in range(rows - 1):
        for x in range(columns - 1):
            if rng.random() >= (density[y][x] - 0.5) * 0.5:
                continue
            cells = [(y + dy) * columns + x + dx for dy in (0, 1) for dx in (0, 1)]
            if all(layer[cell] == EMPTY for cell in cells):
                tree, mirror = trees[below(rng, TREES)], below(rng, 2)
                for part, cell in enumerate(cells):
                    layer[cell] = tree[part ^ mirror] | FLIP_H * mirror
    return layer


def noise_layer(sheet: Sheet, columns: int, rows: int) -> Layer:
    """Many distinct opaque tiles, placed uniformly at random."""
    rng = sheet.rng
    colors = TERRAINS + SPRITE_COLORS
    for _ in range(NOISE_TILES):
        low, high = colors[below(rng, len(colors))], colors[below(rng, len(colors))]
        sheet.ground(low, high, below(rng, 15))
    return [below(rng, NOISE_TILES) for _ in range(columns * rows)]


@dataclass(frozen=True)
class Workload:
    columns: int
    rows: int
    layers: Sequence[Callable[[Sheet, int, int], Layer]]
    soft: bool = False


WORKLOADS = {
    "room": Workload(40, 30, [terrain_layer, prop_layer]),
    "level": Workload(256, 256, [terrain_layer, prop_layer, tree_layer]),
    "truecolor": Workload(256, 256, [terrain_layer, prop_layer, tree_layer], soft=True),
    "noise": Workload(256, 256, [noise_layer], soft=True),
    "world": Workload(1024, 1024, [terrain_layer, prop_layer]),
}


def encode_rows(rows: Sequence[bytes]) -> bytes:
    """A PNG from rows of RGBA."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", len(rows[0]) // 4, len(rows), 8, 6, 0, 0, 0)
    stream = zlib.compress(b"".join(b"\0" + row for row in rows))
    chunks = [chunk(b"IHDR", header), chunk(b"IDAT", stream), chunk(b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def encode_sheet(tiles: Sequence[Tile]) -> bytes:
    padded = [*tiles, *[CLEAR * len(PIXELS)] * (-len(tiles) % SHEET_COLUMNS)]
    stride = TILE * 4
    rows = [padded[first : first + SHEET_COLUMNS] for first in range(0, len(padded), SHEET_COLUMNS)]
    return encode_rows(
        [
            b"".join(tile[y * stride : (y + 1) * stride] for tile in row)
            for row in rows
            for y in range(TILE)
        ]
    )


def encode_stm(workload: Workload, layer: Layer) -> bytes:
    return struct.pack(f"<4sHH{len(layer)}I", b"STMP", workload.columns, workload.rows, *layer)


def tiled_gid(cell: int) -> int:
    if cell == EMPTY:
        return 0
    return (cell & 0xFFFF) + 1 | bool(cell & FLIP_H) << 31 | bool(cell & FLIP_V) << 30


def tmx_text(orientation: str, cells: Size, tile: Size, sheet: str, layers: Sequence[bytes]) -> str:
    """A Tiled map with one tileset. Each layer is its gids as little-endian words."""
    map_size = f'width="{cells[0]}" height="{cells[1]}"'
    tile_size = f'tilewidth="{tile[0]}" tileheight="{tile[1]}"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.8" orientation="{orientation}" {map_size} {tile_size}>',
        f' <tileset firstgid="1" name="tiles" {tile_size}>',
        f"  <image source={quoteattr(sheet)}/>",
        " </tileset>",
    ]
    for number, gids in enumerate(layers, 1):
        data = base64.b64encode(zlib.compress(gids)).decode()
        lines += [
            f' <layer id="{number}" name="layer{number}" {map_size}>',
            f'  <data encoding="base64" compression="zlib">{data}</data>',
            " </layer>",
        ]
    return "\n".join([*lines, "</map>\n"])


def encode_tmx(workload: Workload, layers: Sequence[Layer]) -> str:
    gids = [struct.pack(f"<{len(layer)}I", *map(tiled_gid, layer)) for layer in layers]
    cells = workload.columns, workload.rows
    return tmx_text("orthogonal", cells, (TILE, TILE), "tiles.png", gids)


def write_workload(directory: Path, workload: Workload) -> None:
    sheet = Sheet(Random(2), workload.soft)
    layers = [make(sheet, workload.columns, workload.rows) for make in workload.layers]
    directory.mkdir(parents=True, exist_ok=True)
    (directory / "tiles.png").write_bytes(encode_sheet(sheet.tiles))
    (directory / "map.tmx").write_text(encode_tmx(workload, layers))
    for number, layer in enumerate(layers, 1):
        (directory / f"layer{number}.stm").write_bytes(encode_stm(workload, layer))


def prepare(name: str) -> Path:
    """A workload's folder, generated if it is missing or older than this script."""
    folder = workspace("maps") / name
    stamp = folder / "complete"
    if not stamp.exists() or stamp.stat().st_mtime < Path(__file__).stat().st_mtime:
        write_workload(folder, WORKLOADS[name])
        stamp.touch()
    return folder
