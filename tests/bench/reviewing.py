"""scenec --diff on real games in which every map was edited, against drawing those maps once."""

import re
import shutil
from pathlib import Path

from drawing import ours_in_one_run
from games import FLOORS, GAMES, maps_of
from measure import Command, compare, milliseconds, print_table, tool, workspace


def edited_copy(game: str) -> Path:
    """The first layer of each map is half clear, so each picture shows the whole map."""
    root = workspace("reviewing") / game
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(GAMES / game, root, copy_function=shutil.copyfile)
    for each in maps_of(game):
        copy = root / each.path.relative_to(GAMES / game)
        text = re.sub(rb'(<layer [^>]*?) opacity="[^"]*"', rb"\1", copy.read_bytes())
        copy.write_bytes(text.replace(b"<layer ", b'<layer opacity="0.5" ', 1))
    return root


def row_for(game: str) -> list[str]:
    review = workspace("reviewing") / "review"
    diff: list[str | Path] = [tool("scenec"), "--diff", GAMES / game, edited_copy(game), "-j1"]
    listed, pictured, drawn = compare(
        [
            Command(diff, status=1),
            Command([*diff, "--out-dir", review], review, status=1),
            ours_in_one_run([each.path for each in maps_of(game)]),
        ],
        rounds=3,
    )
    return [game, *(milliseconds(cost.cpu) for cost in (listed, pictured, drawn))]


def run() -> None:
    if not GAMES.is_dir():
        print("\nThere is no corpus beside the checkout, so no game is reviewed.")
        return
    print_table(
        "Comparing a game with a copy in which every map differs: CPU time on one thread",
        ["game", "scenec --diff", "with pictures", "stm2png"],
        [row_for(game) for game in FLOORS],
    )
