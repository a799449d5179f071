"""edlint against edasm on one source, and on a full editor memory against a tenth of one."""

import subprocess
from pathlib import Path

from assembling import LARGE
from measure import Command, at_most, compare, milliseconds, print_table, tool, workspace

# Menus and lists of this length cannot do without these findings, which are made and dropped.
SETTINGS = "rules: {menu-key-duplicate: off, menu-overflow: off, reveal-shadowed: off}\n"
TAIL = ["E{0} ED4 A,{0}", " ED '=',\"a+P\"", " ED '@',\"STAT{0}\",2", " ED 'P',$FFFF,$4800"]
# Two menu items, the instructions above and a revealing entry.
CELLS_PER_ROUND = 8 + 10 + 2


def shared_tails(cells: int) -> str:
    """Menu items that each enter one long editor or one long list at another place."""
    count = cells // CELLS_PER_ROUND
    lines = []
    for menu in range(24):
        lines += [f" ED1 {menu + 1}", ' ED 1,"Tools:"']
        for item in range(menu, count, 24):
            lines += [f" ED 'E',\"Run\",E{item},$8600", f" ED 'L',\"Show\",L{item},$C000"]
        lines.append(" ED 2")
    for item in range(count):
        lines += [line.format(item) for line in TAIL]
    lines += [" ED 'H',\"Form\"", " ED2 'N',\"~Size: \",$0070,0,255", " ED 0"]
    lines += [f"L{item} ED ${0x2100 + item % 256:X},$0C23" for item in range(count)]
    return "\n".join([*lines, " ED 0", ""])


def write_tables(folder: Path, cells: int) -> tuple[Path, Path]:
    source, lumps = folder / f"{cells}.asm", folder / f"{cells}.lumps"
    source.write_text(shared_tails(cells))
    subprocess.run([tool("edasm"), "-e", source, lumps], check=True)
    return source, lumps


def run() -> None:
    folder = workspace("linting")
    (folder / ".edlint.yaml").write_text(SETTINGS)
    output = folder / "large.lumps"
    edlint, edasm = compare(
        [
            Command([tool("edlint"), LARGE]),
            Command([tool("edasm"), "-e", LARGE, output], output=output),
        ],
        rounds=41,
    )
    times = [milliseconds(edlint.cpu), milliseconds(edasm.cpu)]
    print_table(
        "Linting: CPU time of the whole process",
        ["source", "edlint", "edasm", "ratio"],
        [[LARGE.name, *times, at_most(edlint.cpu / edasm.cpu, 2, digits=2)]],
    )

    rows = []
    pairs = zip(write_tables(folder, 64_800), write_tables(folder, 6_480))
    for name, pair in zip(["source", "lumps"], pairs):
        full, tenth = compare([Command([tool("edlint"), file]) for file in pair], rounds=21)
        times = [milliseconds(full.cpu), milliseconds(tenth.cpu)]
        rows.append([name, *times, at_most(full.cpu / tenth.cpu, 10), f"{full.peak_mib:.1f}"])
    print_table(
        "Linting 64,800 cells with 6,480 entry points into two shared tails",
        ["input", "full memory", "a tenth of it", "ratio", "peak MiB"],
        rows,
    )
