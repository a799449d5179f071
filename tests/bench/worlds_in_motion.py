"""stm2png on a world of 1,000 maps, and on an animation, against Tiled's tmxrasterizer."""

import json
import struct
from pathlib import Path
from random import Random

import workloads
from drawing import Arguments, ours, peer, size_of
from measure import at_least, at_most, compare, milliseconds, print_table, workspace
from workloads import TILE, Sheet

SIDE = 64  # cells of a map
COLUMNS = 40  # maps
FRAMES = 8
FRAME_MILLISECONDS = 100


def write_maps(folder: Path, count: int) -> None:
    """Of three layers each. The commonest tile of the first map's ground is animated."""
    sheet = Sheet(Random(2), soft=False)
    kinds = workloads.terrain_layer, workloads.prop_layer, workloads.tree_layer
    layers = [list(map(workloads.tiled_gid, make(sheet, SIDE, 2 * SIDE))) for make in kinds]
    (folder / "tiles.png").write_bytes(workloads.encode_sheet(sheet.tiles))
    commonest = max(set(layers[0]), key=layers[0].count) & 0xFFFF
    frames = "".join(
        f'<frame tileid="{n}" duration="{FRAME_MILLISECONDS}"/>' for n in range(FRAMES)
    )
    animation = f'<tile id="{commonest - 1}"><animation>{frames}</animation></tile></tileset>'
    for number in range(count):
        start = number % SIDE * SIDE
        gids = [struct.pack(f"<{SIDE**2}I", *each[start : start + SIDE**2]) for each in layers]
        text = workloads.tmx_text("orthogonal", (SIDE, SIDE), (TILE, TILE), "tiles.png", gids)
        (folder / f"{number}.tmx").write_text(text.replace("</tileset>", animation))


def write_world(folder: Path, count: int, columns: int) -> Path:
    step = SIDE * TILE
    maps = [
        {"fileName": f"{number}.tmx", "x": number % columns * step, "y": number // columns * step}
        for number in range(count)
    ]
    world = folder / f"{count}.world"
    world.write_text(json.dumps({"type": "world", "maps": maps}))
    return world


def against_peer(name: str, arguments: Arguments, source: Path, pictures: int = 1) -> list[str]:
    """The peer writes one picture, so its time and size count once for each frame."""
    theirs, mine = peer(source, 1), ours("world", [source, *arguments])
    slow, fast = compare([theirs, mine], rounds=3)
    return [
        name,
        milliseconds(fast.cpu),
        at_least(pictures * slow.cpu / fast.cpu, 10),
        f"{size_of(mine) / size_of(theirs) / pictures:.2f}",
        f"{fast.peak_mib:.0f}",
    ]


def alone(name: str, arguments: Arguments) -> list[str]:
    """The peer would hold the whole picture, which takes 4 GiB."""
    [cost] = compare([ours("world", arguments)], rounds=1)
    return [name, milliseconds(cost.cpu), "", "", at_most(cost.peak_mib, 256, 0)]


def run() -> None:
    folder = workspace("world")
    write_maps(folder, 1000)
    small, large = write_world(folder, 16, 4), write_world(folder, 1000, COLUMNS)
    print_table(
        f"stm2png on worlds of maps of {SIDE} x {SIDE} cells: CPU time on one thread",
        ["picture", "time", "times faster", "size", "peak MiB"],
        [
            against_peer("16 maps", [], small),
            against_peer(f"16 maps, {FRAMES} frames", ["--animate"], small, FRAMES),
            alone("1,000 maps", [large]),
            alone("1,000 maps, --fit 2048", [large, "--fit", "2048"]),
        ],
    )
