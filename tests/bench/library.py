"""The library's front door against the tools, with one job for all maps and with one for each."""

import shutil
from pathlib import Path

from measure import BUILD, ROOT, Command, at_most, compare, milliseconds, print_table
from measure import tool, workspace


def many_maps(count: int) -> Path:
    game = workspace("library") / str(count)
    shutil.rmtree(game, ignore_errors=True)
    shutil.copytree(ROOT / "samples/lantern/data/bitmaps", game / "data/bitmaps")
    maps = game / "maps"
    others = shutil.ignore_patterns("*.tmx", "*.world")
    shutil.copytree(ROOT / "samples/lantern/maps", maps, ignore=others)
    for number in range(count):
        shutil.copy(ROOT / "samples/lantern/maps/reef.tmx", maps / f"reef-{number}.tmx")
    return maps


def rows_for(count: int) -> list[list[str]]:
    maps, output = many_maps(count), workspace("library") / "out"
    tools: dict[str, list[str | Path]] = {
        "draw": [tool("stm2png"), "--out-dir", output],
        "convert": [tool("scenec"), "--out-dir", output],
        "check": [tool("scenec"), "--check"],
    }
    rows = []
    for job, arguments in tools.items():
        commands = [Command([*arguments, maps, "-j1"], output)]
        for way in ("together", "apart"):
            commands.append(Command([BUILD / "tests/library", job, way, maps, output], output))
        usual, together, apart = compare(commands, rounds=3)
        ratios = [at_most(together.cpu / usual.cpu, 1.2, 2), f"{apart.cpu / usual.cpu:.2f}"]
        rows.append([job, f"{count:,}", milliseconds(usual.cpu), *ratios])
    return rows


def run() -> None:
    print_table(
        "The library, in times the tool's CPU time",
        ["job", "maps", "the tool", "one job", "a job for each map"],
        rows_for(200) + rows_for(2000),
    )
