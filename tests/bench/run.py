"""Runs the benchmarks: each module in this folder that has a function `run`."""

import argparse
import importlib
from collections.abc import Callable
from pathlib import Path


def find_benchmarks() -> dict[str, Callable[[], None]]:
    here = Path(__file__)
    names = sorted(file.stem for file in here.parent.glob("*.py") if file != here)
    names.sort(key=lambda name: name != "games")  # the real games lead
    modules = {name: importlib.import_module(name) for name in names}
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


def main() -> None:
    benchmarks = find_benchmarks()
    known = ", ".join(benchmarks)
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{known} (default: all)")
    names = parser.parse_args().names
    for name in names:
        if name not in benchmarks:
            parser.error(f"unknown benchmark '{name}'; choose from {known}")
    for name in names or benchmarks:
        benchmarks[name]()


if __name__ == "__main__":
    main()
