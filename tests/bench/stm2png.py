"""stm2png against Tiled's tmxrasterizer, on generated maps and on real ones."""

import csv
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import isometric
import workloads
from measure import (
    CORPUS,
    Command,
    at_least,
    at_most,
    compare,
    milliseconds,
    print_table,
    tool,
    workspace,
)

Arguments = Sequence[str | Path]


@dataclass(frozen=True)
class Goal:
    times_faster: float
    relative_size: float
    peak_mib: float
    peer_rounds: int


GOALS = {
    "room": Goal(20, 0.35, 16, peer_rounds=9),
    "level": Goal(75, 0.40, 24, peer_rounds=3),
    "truecolor": Goal(55, 0.95, 24, peer_rounds=3),
    "noise": Goal(65, 0.95, 24, peer_rounds=1),
    "world": Goal(130, 0.45, 32, peer_rounds=1),
}


def ours(name: str, arguments: Arguments, jobs: int = 1, rounds: int | None = None) -> Command:
    output = workspace("stm2png") / f"{name}.png"
    return Command([tool("stm2png"), *arguments, f"-j{jobs}", "-o", output], output, rounds=rounds)


def peer(tmx: Path, rounds: int) -> Command:
    output = workspace("stm2png") / "peer.png"
    return Command(
        ["tmxrasterizer", "--no-smoothing", tmx, output],
        output,
        environment={"QT_QPA_PLATFORM": "offscreen"},
        rounds=rounds,
    )


def size_of(command: Command) -> int:
    assert command.output
    return command.output.stat().st_size


def stm_layers(folder: Path, sheet_folder: Path | None = None) -> Arguments:
    sheet = (sheet_folder or folder) / "tiles.png"
    return [*sorted(folder.glob("layer*.stm")), "--tileset", sheet, "--tile", "16"]


def generated_maps() -> None:
    rows = []
    for name, goal in GOALS.items():
        folder = workloads.prepare(name)
        theirs = peer(folder / "map.tmx", goal.peer_rounds)
        layers = ours("stm", stm_layers(folder))
        slow, stm, tmx = compare([theirs, layers, ours("tmx", [folder / "map.tmx"])], rounds=9)
        rows.append(
            [
                name,
                milliseconds(slow.cpu),
                milliseconds(stm.cpu),
                at_least(slow.cpu / stm.cpu, goal.times_faster, 0),
                at_most(size_of(layers) / size_of(theirs), goal.relative_size, 2),
                at_most(stm.peak_mib, goal.peak_mib),
                at_least(slow.cpu / tmx.cpu, goal.times_faster / 2, 0),
            ]
        )
    header = ["map", "tmxrasterizer", "stm2png", "times faster", "size", "peak MiB", "from .tmx"]
    print_table("stm2png, generated maps: CPU time on one thread", header, rows)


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


def other_promises() -> None:
    world = stm_layers(workloads.prepare("world"))
    one_thread, two_threads = ours("one", world), ours("two", world, jobs=2)
    one, two = compare([one_thread, two_threads], rounds=31)
    assert one_thread.output and two_threads.output
    same = one_thread.output.read_bytes() == two_threads.output.read_bytes()

    [doubled] = compare([ours("doubled", doubled_world())], rounds=1)

    tmx = isometric.prepare()
    theirs, diamonds = peer(tmx, rounds=3), ours("isometric", [tmx])
    slow, fast = compare([theirs, diamonds])
    rows = [
        ["world on two threads: times faster, by the clock", at_least(one.wall / two.wall, 1.6, 2)],
        ["world on two threads: bytes", "the same" if same else "DIFFER"],
        ["two layers of 2048 x 2048: peak MiB", at_most(doubled.peak_mib, 64)],
        ["isometric, 8192 x 4096 pixels: times faster", at_least(slow.cpu / fast.cpu, 8)],
        ["isometric: size", f"{size_of(diamonds) / size_of(theirs):.2f}"],
        ["isometric: peak MiB", f"{fast.peak_mib:.1f}"],
    ]
    print_table("stm2png, threads, memory and the general path", ["figure", "value"], rows)


def read_cases(folder: Path) -> list[dict[str, str]]:
    return list(csv.DictReader((folder / "cases.tsv").read_text().splitlines(), delimiter="\t"))


def tmx_twin(stm: Path, sheet: Path, tile: workloads.Size) -> Path:
    """The map for Tiled, with its flips read as edkit-stm(5) says."""
    data = stm.read_bytes()
    columns, rows = struct.unpack_from("<HH", data, 4)
    cells = struct.unpack_from(f"<{columns * rows}I", data, 8)
    width, height = struct.unpack_from(">II", sheet.read_bytes(), 16)
    tile_count = (width // tile[0]) * (height // tile[1])
    is_vfxland = any(cell & 0xFEFE0000 for cell in cells)

    def gid(cell: int) -> int:
        if cell & 0xFFFF >= tile_count:
            return 0
        promotion_flips = (cell >> 16 & 1) | (cell >> 23 & 2)
        return workloads.tiled_gid(cell if is_vfxland else cell & 0xFFFF | promotion_flips << 24)

    gids = struct.pack(f"<{len(cells)}I", *map(gid, cells))
    twin = workspace("stm2png") / "twin.tmx"
    twin.write_text(workloads.tmx_text("orthogonal", (columns, rows), tile, str(sheet), [gids]))
    return twin


def real_cases() -> Iterator[tuple[str, Arguments, Path, Path | None]]:
    """A name, our arguments, the peer's input, and its picture without shapes if that differs."""
    folder = CORPUS / "stm"
    for case in read_cases(folder):
        if not case["map"].startswith("synthetic"):
            stm, sheet = folder / case["map"], folder / case["tileset"]
            tile = int(case["tile_width"]), int(case["tile_height"])
            arguments: Arguments = [stm, "--tileset", sheet, "--tile", f"{tile[0]}x{tile[1]}"]
            yield case["map"], arguments, tmx_twin(stm, sheet, tile), None
    folder = CORPUS / "tiled"
    for case in read_cases(folder):
        yield case["map"], [folder / case["map"]], folder / case["map"], folder / case["expected"]


def real_maps() -> None:
    rows, speeds, sizes, small_sizes = [], [], [], []
    for name, arguments, tmx, picture in real_cases():
        theirs, usual = peer(tmx, rounds=1), ours("real", arguments)
        small = ours("small", [*arguments, "--small"], rounds=1)
        slow, fast, _ = compare([theirs, usual, small], rounds=3)
        their_size = picture.stat().st_size if picture else size_of(theirs)
        speeds.append(slow.cpu / fast.cpu)
        sizes.append(size_of(usual) / their_size)
        small_sizes.append(size_of(small) / their_size)
        figures = [f"{speeds[-1]:.1f}", at_most(sizes[-1], 1, 3), f"{small_sizes[-1]:.3f}"]
        rows.append([name[-48:], milliseconds(fast.cpu), *figures])
    for name, place in ("least", 0), ("median", len(speeds) // 2), ("greatest", -1):
        speed, size, small_size = (sorted(each)[place] for each in (speeds, sizes, small_sizes))
        rows.append([name, "", f"{speed:.1f}", f"{size:.3f}", f"{small_size:.3f}"])
    header = ["map", "stm2png", "times faster", "size", "size with --small"]
    print_table("stm2png, real maps: CPU time on one thread", header, rows)


def run() -> None:
    generated_maps()
    other_promises()
    if CORPUS.is_dir():
        real_maps()
    else:
        print("\nThere is no corpus beside the checkout, so no real map is measured.")
