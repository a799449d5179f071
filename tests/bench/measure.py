"""Measures whole processes, for the benchmarks beside this file."""

import os
import shlex
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("EDKIT_BUILD", ROOT / "build")).resolve()
CORPUS = ROOT.parent / "shared" / "corpus"

# A run this long is not distorted by a cold cache, nor by the cost of watching its memory.
LONG_RUN_SECONDS = 0.5


def tool(name: str) -> Path:
    return BUILD / "tools" / name


def workspace(name: str) -> Path:
    """A folder for a benchmark's files, which lasts from run to run."""
    folder = BUILD / "bench" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    # A file or a folder. It is removed before each run, so that every run does the same work.
    output: Path | None = None
    # Where standard output goes; by default it is dropped.
    stdout: Path | None = None
    environment: Mapping[str, str] = field(default_factory=dict)
    # Fewer rounds than the others, for a slow peer.
    rounds: int | None = None
    # Any other exit status ends the benchmark.
    status: int = 0


@dataclass(frozen=True)
class Cost:
    cpu: float  # user and system seconds, of all threads
    wall: float  # seconds
    peak_mib: float


def _time(command: Command, wrapper: Sequence[str] = ()) -> tuple[float, float]:
    """Run a command once, and return its CPU and wall seconds."""
    if command.output and command.output.is_dir():
        shutil.rmtree(command.output)
    elif command.output:
        command.output.unlink(missing_ok=True)
    arguments = [*wrapper, *map(str, command.arguments)]
    environment = {**os.environ, **command.environment}
    with open(command.stdout or os.devnull, "wb") as stdout, tempfile.TemporaryFile() as stderr:
        streams = [
            (os.POSIX_SPAWN_DUP2, stdout.fileno(), 1),
            (os.POSIX_SPAWN_DUP2, stderr.fileno(), 2),
        ]
        start = time.perf_counter()
        child = os.posix_spawnp(arguments[0], arguments, environment, file_actions=streams)
        _, status, usage = os.wait4(child, 0)
        wall = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) != command.status:
            stderr.seek(0)
            sys.exit(f"{shlex.join(arguments)} failed:\n{stderr.read().decode(errors='replace')}")
    return usage.ru_utime + usage.ru_stime, wall


def _first_run(command: Command) -> Cost:
    """A child's peak memory starts from its parent's, so the tiny GNU time stands between."""
    with tempfile.NamedTemporaryFile("r") as report:
        cpu, wall = _time(command, ["time", "--quiet", "--format=%M", f"--output={report.name}"])
        return Cost(cpu, wall, int(report.read()) / 1024)


def compare(commands: Sequence[Command], rounds: int = 5) -> list[Cost]:
    """The median cost of each command. They take turns, so that all meet the same noise."""
    first = [_first_run(command) for command in commands]
    samples = [[(run.cpu, run.wall)] if run.cpu > LONG_RUN_SECONDS else [] for run in first]
    for turn in range(rounds):
        for command, taken in zip(commands, samples):
            # A command with fewer rounds has them spread over the whole comparison.
            if len(taken) * rounds < (turn + 1) * (command.rounds or rounds):
                taken.append(_time(command))
    return [
        Cost(
            statistics.median(cpu for cpu, _ in taken),
            statistics.median(wall for _, wall in taken),
            run.peak_mib,
        )
        for run, taken in zip(first, samples)
    ]


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def at_least(value: float, goal: float, digits: int = 1) -> str:
    """A figure with its goal, marked if it falls short."""
    return f"{value:.{digits}f} ({'>=' if value >= goal else 'MISSES'} {goal:g})"


def at_most(value: float, goal: float, digits: int = 1) -> str:
    return f"{value:.{digits}f} ({'<=' if value <= goal else 'MISSES'} {goal:g})"


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """In Markdown. The first column is set to the left, and the others to the right."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    print(f"\n{title}\n")
    for name, *figures in [header, rule, *rows]:
        cells = [figure.rjust(width) for figure, width in zip(figures, widths[1:])]
        print("| " + " | ".join([name.ljust(widths[0]), *cells]) + " |", flush=True)
