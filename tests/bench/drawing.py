"""The commands that the benchmarks of stm2png compare."""

from collections.abc import Sequence
from pathlib import Path

from measure import Command, tool, workspace

Arguments = Sequence[str | Path]


def ours(name: str, arguments: Arguments, jobs: int = 1, rounds: int | None = None) -> Command:
    output = workspace("stm2png") / f"{name}.png"
    return Command([tool("stm2png"), *arguments, f"-j{jobs}", "-o", output], output, rounds=rounds)


def ours_in_one_run(maps: Arguments) -> Command:
    folder = workspace("stm2png") / "pictures"
    return Command([tool("stm2png"), *maps, "-j1", "--out-dir", folder], folder)


def peer(tmx: Path, rounds: int, options: Arguments = ()) -> Command:
    output = workspace("stm2png") / "peer.png"
    return Command(
        ["tmxrasterizer", "--no-smoothing", *options, tmx, output],
        output,
        environment={"QT_QPA_PLATFORM": "offscreen"},
        rounds=rounds,
    )


def size_of(command: Command) -> int:
    assert command.output
    return command.output.stat().st_size
