"""How the costs of stm2png grow, on generated maps. They repeat far more than real art does."""

import shutil
import struct
from dataclasses import dataclass
from pathlib import Path

import isometric
import workloads
from drawing import Arguments, ours, ours_in_one_run, peer, size_of
from measure import at_least, at_most, compare, milliseconds, print_table, workspace


@dataclass(frozen=True)
class Goal:
    times_faster: float
    peer_rounds: int


GOALS = {
    "room": Goal(15, peer_rounds=9),
    "level": Goal(50, peer_rounds=3),
    "truecolor": Goal(35, peer_rounds=1),
    "noise": Goal(35, peer_rounds=1),
    "world": Goal(100, peer_rounds=1),
}


def stm_layers(folder: Path, sheet_folder: Path | None = None) -> Arguments:
    sheet = (sheet_folder or folder) / "tiles.png"
    return [*sorted(folder.glob("layer*.stm")), "--tileset", sheet, "--tile", "16"]


def generated_maps() -> None:
    rows = []
    for name, goal in GOALS.items():
        folder = workloads.prepare(name)
        theirs = peer(folder / "map.tmx", goal.peer_rounds)
        layers = ours("stm", stm_layers(folder))
        slow, fast = compare([theirs, layers])
        rows.append(
            [
                name,
                milliseconds(slow.cpu),
                milliseconds(fast.cpu),
                at_least(slow.cpu / fast.cpu, goal.times_faster, 0),
                at_most(size_of(layers) / size_of(theirs), 1.02, 2),
                at_most(fast.peak_mib, 64, 0),
            ]
        )
    header = ["map", "tmxrasterizer", "stm2png", "times faster", "size", "peak MiB"]
    print_table("stm2png on generated maps: CPU time on one thread", header, rows)


def doubled_world() -> Arguments:
    """`world` twice each way, for 2048 x 2048 cells."""
    source, folder = workloads.prepare("world"), workspace("doubled")
    for layer in source.glob("layer*.stm"):
        data = layer.read_bytes()
        columns, rows = struct.unpack_from("<HH", data, 4)
        lines = [data[start : start + 4 * columns] for start in range(8, len(data), 4 * columns)]
        header = struct.pack("<4sHH", b"STMP", 2 * columns, 2 * rows)
        (folder / layer.name).write_bytes(header + b"".join(2 * line for line in 2 * lines))
    return stm_layers(folder, source)


def maps_with_own_sheets(count: int) -> list[Path]:
    """Each draws the last tile of a sheet of 4096 x 4096, which takes 64 MiB."""
    folder = workspace("sheets")
    (folder / "sheet.png").write_bytes(workloads.encode_rows([b"\x80\x40\x20\xff" * 4096] * 4096))
    last_tile = struct.pack("<I", 256 * 256)
    for number in range(count):
        shutil.copy(folder / "sheet.png", folder / f"{number}.png")
        text = workloads.tmx_text("orthogonal", (1, 1), (16, 16), f"{number}.png", [last_tile])
        (folder / f"{number}.tmx").write_text(text)
    return [folder / f"{number}.tmx" for number in range(count)]


def memory() -> None:
    cases = {
        "two layers of 2048 x 2048 cells": (ours("doubled", doubled_world()), 64),
        "isometric, 8192 x 4096 pixels": (ours("isometric", [isometric.prepare()]), 64),
        "16 maps, each with a sheet of 64 MiB": (ours_in_one_run(maps_with_own_sheets(16)), 256),
    }
    rows = []
    for name, (command, goal) in cases.items():
        [cost] = compare([command], rounds=1)
        rows.append([name, milliseconds(cost.cpu), at_most(cost.peak_mib, goal, 0)])
    print_table("stm2png on large inputs", ["input", "time", "peak MiB"], rows)


def run() -> None:
    generated_maps()
    memory()
