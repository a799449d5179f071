"""scenec --check against drawing the same maps, on real games."""

import shutil
from pathlib import Path

from games import FLOORS, GAMES, maps_of
from measure import Command, at_most, compare, milliseconds, print_table, tool, workspace

TUXEMON_MAPS = 215


def whole_tuxemon() -> list[Path]:
    """The corpus has ten of its maps, so they are copied up to the size of the game.

    A check decodes every sheet to its end, once, which is most of the work for so few maps.
    """
    root = workspace("checking") / "game"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(GAMES / "tuxemon", root)
    maps = [root / each.path.relative_to(GAMES / "tuxemon") for each in maps_of("tuxemon")]
    for number in range(TUXEMON_MAPS - len(maps)):
        maps.append(shutil.copy(maps[number], maps[number].with_name(f"copy-{number}.tmx")))
    return maps


def row_for(game: str, maps: list[Path], goal: float | None = None) -> list[str]:
    pictures = workspace("checking") / game
    check, draw = compare(
        [
            Command([tool("scenec"), *maps, "--check"]),
            Command([tool("stm2png"), *maps, "--always-write", "--out-dir", pictures]),
        ]
    )
    ratio = check.cpu / draw.cpu
    return [
        game,
        str(len(maps)),
        milliseconds(check.cpu),
        milliseconds(draw.cpu),
        at_most(ratio, goal, digits=2) if goal else f"{ratio:.2f}",
        f"{check.peak_mib:.1f}",
    ]


def run() -> None:
    if not GAMES.is_dir():
        print("\nChecking real games: skipped, since there is no corpus beside the checkout")
        return
    rows = [row_for("tuxemon", whole_tuxemon(), goal=1)]
    rows += [row_for(game, [each.path for each in maps_of(game)]) for game in FLOORS]
    print_table(
        "Checking the maps of real games, each game in one run: CPU time",
        ["game", "maps", "scenec --check", "stm2png", "checking / drawing", "peak MiB"],
        rows,
    )
