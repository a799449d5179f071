"""scenec on projects of 100 and 1,000 scenes, to show that its cost grows in line."""

import random
import shutil
from pathlib import Path

from measure import ROOT, Command, at_most, compare, milliseconds, print_table, tool, workspace

SAMPLE = ROOT / "samples" / "lantern"
PREFABS = ["lamplighter", "lamp", "duck", "bat", "chest", "key", "sign"]
EXTRAS = ["", "", " 1 flip!", " sprite: bat.png 16 16 1", " angle: 90", " custom: 100 128"]
OBJECTS = 256
SIZES = [100, 1000]


def make_project(scenes: int) -> Path:
    """The sample game's art, maps and prefabs, with scenes that are full of objects."""
    root = workspace("compiling") / str(scenes)
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(SAMPLE / "data", root / "data", ignore=shutil.ignore_patterns("*.f"))
    shutil.copy(SAMPLE / "prefabs.f", root)
    script = (SAMPLE / "data/scenes/cave.scn.f").read_text()
    dice = random.Random(1)
    for name in (f"room-{number}" for number in range(scenes)):
        objects = (
            f"instance: [{dice.choice(PREFABS)}] at: {dice.randrange(1280) / 4:g} "
            f"{dice.randrange(240)} id: {number + 1}{dice.choice(EXTRAS)}\n"
            for number in range(OBJECTS)
        )
        folder = root / "data/scenes"
        (folder / f"{name}.scn.f").write_text(script.replace("scene: cave", f"scene: {name}"))
        (folder / f"{name}.obj.f").write_text("".join(objects))
    return root


def run() -> None:
    roots = [make_project(scenes) for scenes in SIZES]
    options = ["--jobs", "1", "--always-write", "--out-dir"]
    costs = compare(
        [Command([tool("scenec"), root / "prefabs.f", *options, root / "build"]) for root in roots]
    )
    rows = [
        [
            str(scenes),
            milliseconds(cost.cpu),
            f"{scenes * OBJECTS / cost.cpu:,.0f}",
            f"{cost.peak_mib:.1f}",
            at_most(cost.cpu / scenes / (costs[0].cpu / SIZES[0]), 1.25, digits=2),
        ]
        for scenes, cost in zip(SIZES, costs)
    ]
    print_table(
        f"Compiling a project to JSON, {OBJECTS} objects a scene: CPU time on one thread",
        ["scenes", "scenec", "objects a second", "peak MiB", "relative time a scene"],
        rows,
    )
