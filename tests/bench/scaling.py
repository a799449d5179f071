"""Each kind of input at a large size and at ten times that, to show that costs grow in line."""

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from compiling import SAMPLE
from measure import Command, at_most, compare, milliseconds, print_table, tool, workspace

# Larger data falls out of the processor's caches, so a tenfold input may cost a little more.
GOAL = 15

Case = Callable[[Path, int], list[str | Path]]


def source(folder: Path, times: int) -> list[str | Path]:
    lines = (f'NAME{n} IS "text {n}"\n TA 256,NAME{n}\n' for n in range(6000 * times))
    (folder / "names.asm").write_text("".join(lines))
    return [tool("edasm"), folder / "names.asm", "-o", folder / "names.lumps"]


def scenarios(folder: Path, times: int) -> list[str | Path]:
    (folder / "many.yaml").write_text((folder / "editor-tests.yaml").read_text() * 20 * times)
    return [tool("edrun"), folder / "lantern.asm", "--test", folder / "many.yaml"]


def crowded_scene(folder: Path, times: int, ending: str) -> Path:
    """The cave with many bats, in the format that has this ending."""
    scene = folder / "data/scenes/cave.scn.f"
    bats = (f"instance: [bat] at: {n % 300} {n % 229}\n" for n in range(3000 * times))
    scene.with_name("cave.obj.f").write_text("".join(bats))
    if ending == "scn.f":
        return scene
    converted = folder / f"cave.{ending}"
    subprocess.run([tool("scenec"), scene, "-o", converted], check=True, capture_output=True)
    return converted


def converting(ending: str, target: str) -> Case:
    def case(folder: Path, times: int) -> list[str | Path]:
        scene = crowded_scene(folder, times, ending)
        return [tool("scenec"), scene, "--format", target, "-o", folder / f"out.{target}"]

    return case


def drawing(folder: Path, times: int) -> list[str | Path]:
    return [tool("stm2png"), crowded_scene(folder, times, "tmx"), "-o", folder / "out.png"]


def wide_infinite_map(folder: Path, times: int) -> Path:
    cells = ",".join(str(1 + n % 7) for n in range(256))
    chunks = "".join(
        f'<chunk x="{16 * n}" y="{y}" width="16" height="16">{cells}</chunk>'
        for n in range(100 * times)
        for y in (0, 16)
    )
    (folder / "maps/wide.tmx").write_text(
        '<map orientation="orthogonal" infinite="1" tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" source="village.tsx"/>'
        f'<layer><data encoding="csv">{chunks}</data></layer></map>'
    )
    return folder / "maps/wide.tmx"


def drawing_chunks(folder: Path, times: int) -> list[str | Path]:
    return [tool("stm2png"), wide_infinite_map(folder, times), "-o", folder / "out.png"]


def comparing(make: Callable[[Path, int], Path]) -> Case:
    return lambda folder, times: [tool("scenec"), "--diff", *2 * [make(folder, times)]]


def migrating(folder: Path, times: int) -> list[str | Path]:
    for number in range(200 * times):
        shutil.copy(folder / "maps/island.tmx", folder / f"maps/island-{number}.tmx")
    options = ["--lossy", "--format", "scn.f", "--out-dir"]
    return [tool("scenec"), folder / "maps", *options, folder / "migrated"]


def recording(folder: Path, times: int) -> list[str | Path]:
    for number in range(1000 * times):
        shutil.copy(folder / "maps/reef.tmx", folder / f"maps/reef-{number}.tmx")
    return [tool("scenec"), folder / "maps", "--prune", "--out-dir", folder / "web"]


CASES: dict[str, Case] = {
    "edasm: 6,000 names and strings": source,
    "edrun: 240 scenarios": scenarios,
    "scenec: 3,000 objects, script to JSON": converting("scn.f", "json"),
    "scenec: the same, JSON to YAML": converting("json", "yaml"),
    "scenec: the same, YAML to TMX": converting("yaml", "tmx"),
    "scenec: the same, TMX to TMJ": converting("tmx", "tmj"),
    "scenec: the same, TMJ to JSON": converting("tmj", "json"),
    "scenec --diff: the same": comparing(lambda folder, times: crowded_scene(folder, times, "tmx")),
    "stm2png: the same": drawing,
    "stm2png: 200 chunks in two rows": drawing_chunks,
    "scenec --diff: the same chunks": comparing(wide_infinite_map),
    "scenec: 200 maps into one project": migrating,
    "scenec: 1,000 maps over their earlier outputs": recording,
}


def command(case: Case, times: int) -> Command:
    folder = workspace("scaling") / str(times)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(SAMPLE, folder)
    return Command([*case(folder, times), "--jobs", "1", "--always-write"])


def run() -> None:
    rows = []
    for name, case in CASES.items():
        once, tenfold = compare([command(case, 1), command(case, 10)])
        rows.append(
            [
                name,
                milliseconds(once.cpu),
                at_most(tenfold.cpu / once.cpu, GOAL),
                f"{once.peak_mib:.1f}",
                at_most(tenfold.peak_mib / once.peak_mib, 10),
            ]
        )
    header = ["input", "time", "ten times the input", "peak MiB", "ten times the input"]
    print_table("Scaling: CPU time on one thread", header, rows)
