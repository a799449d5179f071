"""scenec --merge against converting the same map, and at ten times the size."""

import base64
import re
import zlib
from pathlib import Path
from statistics import median

from games import FLOORS, GAMES, maps_of
from measure import Command, at_most, compare, milliseconds, print_table, tool, workspace
from scaling import GOAL as GROWTH_GOAL

CONVERSIONS_GOAL = 3


def merging(folder: Path, base: bytes, ours: bytes, theirs: bytes) -> Command:
    inputs = [folder / name for name in ["base", "ours", "theirs"]]
    for path, text in zip(inputs, [base, ours, theirs]):
        path.write_bytes(text)
    result = folder / "result"
    return Command([tool("scenec"), "--merge", *inputs, "-o", result], result)


def painted(text: bytes, cell: int) -> bytes:
    """With another tile in one of the first two cells of the first layer."""
    found = re.search(rb'<data encoding="(\w+)"( compression="\w+")?>([^<]*)', text)
    assert found
    if found[1] == b"csv":
        fields = found[3].split(b",")
        fields[cell] = b"2" if int(fields[cell]) == 1 else b"1"
        data = b",".join(fields)
    else:
        packed = base64.b64decode(found[3])
        cells = bytearray(zlib.decompress(packed, 47) if found[2] else packed)
        cells[4 * cell] ^= 1
        data = base64.b64encode(zlib.compress(cells) if found[2] else cells)
    return text[: found.start(3)] + data + text[found.end(3) :]


def ratio_for(path: Path) -> float:
    """Both sides paint one layer, and they also add an object."""
    folder = workspace("merging")
    base = path.read_bytes()
    theirs = painted(base, 1).replace(b"</map>", b"<objectgroup><object/></objectgroup></map>")
    output = folder / "converted.tmx"
    converting = Command([tool("scenec"), path, "-o", output], output)
    merged, converted = compare([merging(folder, base, painted(base, 0), theirs), converting])
    return merged.cpu / converted.cpu


def real_row(game: str) -> list[str]:
    ratios = [ratio_for(each.path) for each in maps_of(game) if each.path.suffix == ".tmx"]
    return [game, f"{median(ratios):.1f}", at_most(max(ratios), CONVERSIONS_GOAL)]


def generated(rows: int, objects: int, side: int) -> bytes:
    """Each side repaints every 40th cell and moves every 40th object. The objects have no ids."""

    def step(n: int) -> int:
        return int(side != 0 and n % 40 == 10 * side)

    cells = ",".join(str(1 + n % 37 + step(n)) for n in range(200 * rows))
    things = "".join(f'<object type="bat" x="{n}" y="{step(n)}"/>\n' for n in range(objects))
    return (
        f'<map width="200" height="{rows}" tilewidth="16" tileheight="16">'
        f'<layer width="200" height="{rows}"><data encoding="csv">{cells}</data></layer>'
        f"<objectgroup>\n{things}</objectgroup></map>"
    ).encode()


def growth_row(name: str, rows: int, objects: int) -> list[str]:
    commands = []
    for times in 1, 10:
        base, ours, theirs = (generated(rows * times, objects * times, side) for side in range(3))
        commands.append(merging(workspace(f"merging/{times}"), base, ours, theirs))
    small, large = (cost.cpu for cost in compare(commands, rounds=3))
    return [name, milliseconds(small), milliseconds(large), at_most(large / small, GROWTH_GOAL)]


def run() -> None:
    if GAMES.is_dir():
        print_table(
            "Merging a real map: CPU time, in conversions of that map to TMX",
            ["game", "median map", "worst map"],
            [real_row(game) for game in FLOORS],
        )
    print_table(
        "Merging a large map, and one of ten times the size: CPU time",
        ["input", "large", "ten times", "ratio"],
        [growth_row("200,000 cells", 1000, 0), growth_row("5,000 objects", 1, 5000)],
    )
