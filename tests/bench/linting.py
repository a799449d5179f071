"""edlint against edasm, on a full editor memory against a tenth, and as a language server."""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from assembling import LARGE
from measure import ROOT, Command, at_most, compare, milliseconds, print_table, tool, workspace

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


def template_sized_source() -> str:
    """Like the template that comes with the game: 1,750 lines of program and 400 of tables."""
    routine = ["R{0} GTMP A,0 ; routine {0}", " JZ A,R{0}", " ADD A,{0}", " PTMP A,0", " LET S,0"]
    program = [line.format(number) for number in range(350) for line in routine]
    tables = (ROOT / "samples" / "lantern" / "lantern.asm").read_text()
    form = [" ED0 {0}", " ED 'H',\"Thing {0}\"", " ED2 'N',\"~Size: \",$0030,0,9", " ED 0"]
    forms = [line.format(kind) for kind in range(100, 170) for line in form]
    return "\n".join([*program, tables, *forms, ""])


def seconds_per_change(source: Path, changes: int) -> float:
    """The median wait from sending a typed character to having the diagnostics."""
    with subprocess.Popen(
        [tool("edlint"), "--lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:

        def exchange(message: dict[str, Any]) -> float:
            assert server.stdin and server.stdout
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            start = time.perf_counter()
            server.stdin.write(b"Content-Length: %d\r\n\r\n" % len(body) + body)
            server.stdin.flush()
            length = int(server.stdout.readline().split()[1])
            answer = server.stdout.read(len("\r\n") + length)
            assert b'"result"' in answer or b'"diagnostics":[]' in answer, answer
            return time.perf_counter() - start

        document: dict[str, Any] = {"uri": source.as_uri(), "version": 1}
        opened = {"textDocument": document | {"text": source.read_text()}}
        comment = {"line": 0, "character": 20}
        typed = [{"range": {"start": comment, "end": comment}, "text": "x"}]
        changed = {"textDocument": document, "contentChanges": typed}
        exchange({"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        exchange({"method": "textDocument/didOpen", "params": opened})
        change = {"method": "textDocument/didChange", "params": changed}
        waits = [exchange(change) for _ in range(changes)]
        exchange({"id": 2, "method": "shutdown"})
    return statistics.median(waits)


def measure_server(folder: Path) -> None:
    source = folder / "template.asm"
    source.write_text(template_sized_source())
    (lint,) = compare([Command([tool("edlint"), source])], rounds=101)
    change = seconds_per_change(source, 101)
    lines = source.read_text().count("\n")
    times = [milliseconds(change), milliseconds(lint.wall)]
    print_table(
        "The language server: wall time from a change to its diagnostics",
        ["source", "one change", "one run of edlint", "ratio"],
        [[f"{lines:,} lines", *times, at_most(change / lint.wall, 1, digits=2)]],
    )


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
    measure_server(folder)
