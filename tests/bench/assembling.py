"""edasm on a source that nearly fills memory, against gzip on the same file."""

from measure import ROOT, Command, at_least, compare, milliseconds, print_table, tool, workspace

LARGE = ROOT / "tests" / "cli" / "edasm" / "cases" / "ok" / "large.asm"


def run() -> None:
    output = workspace("assembling") / "large.lumps"
    edasm, gzip = compare(
        [
            Command([tool("edasm"), "-e", LARGE, output], output=output),
            Command(["gzip", "-6", "--stdout", LARGE]),
        ],
        rounds=41,
    )
    ratio = at_least(gzip.cpu / edasm.cpu, 3.5)
    print_table(
        "Assembling: CPU time of the whole process",
        ["source", "edasm", "gzip -6", "times faster", "peak MiB"],
        [
            [
                LARGE.name,
                milliseconds(edasm.cpu),
                milliseconds(gzip.cpu),
                ratio,
                f"{edasm.peak_mib:.1f}",
            ]
        ],
    )
