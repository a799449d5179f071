"""Tiled's own programs, and the corpus of its maps, as second opinions."""

import csv
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import CORPUS
from PIL import Image, ImageChops

TILED_CORPUS = CORPUS / "tiled"

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")


@dataclass
class Case:
    name: str
    map: Path
    expected: Path
    features: set


def current_picture(expected):
    """Tiled 1.12's picture, which stands beside that of 1.8 where they differ."""
    current = expected.with_name(expected.name.replace(".expected.", ".current."))
    return current if current.exists() else expected


def corpus_cases(folder=TILED_CORPUS):
    if not folder.is_dir():
        return []
    with open(folder / "cases.tsv", newline="") as table:
        return [
            Case(
                row["map"],
                folder / row["map"],
                current_picture(folder / row["expected"]),
                {row["orientation"], *row["features"].split(",")},
            )
            for row in csv.DictReader(table, delimiter="\t")
        ]


def run_offscreen(*command):
    """Runs one of Tiled's programs, with its settings kept in the test's folder."""
    home = str(Path("tiled-home").resolve())
    environment = {"PATH": os.environ["PATH"], "HOME": home, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=120)


def rasterize(map_file):
    run_offscreen("tmxrasterizer", "--no-smoothing", map_file, "rasterized.png")
    return "rasterized.png"


def save_with_tiled(map_file, output):
    syntax = "tmx" if str(output).endswith(".tmx") else "json"
    run_offscreen("tiled", "--export-map", syntax, map_file, output)


def count_differences(picture, expected, tolerance=0):
    """The share of pixels where a premultiplied channel differs by more than `tolerance`."""
    pair = [Image.open(path).convert("RGBA").convert("RGBa") for path in (picture, expected)]
    assert pair[0].size == pair[1].size
    worst, *others = ImageChops.difference(*pair).split()
    for channel in others:
        worst = ImageChops.lighter(worst, channel)
    return sum(worst.histogram()[tolerance + 1:]) / (worst.width * worst.height)
