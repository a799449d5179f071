"""Other editors' files in the corpus, with the pictures that those editors made of them."""

import csv
import shlex

import pytest
from harness import CORPUS, pixels, run
from PIL import Image, ImageChops


def each_export(folder):
    table = CORPUS / folder / "cases.tsv"
    lines = table.read_text().splitlines() if table.exists() else []
    rows = [{**row, "folder": table.parent} for row in csv.DictReader(lines, delimiter="\t")]
    return pytest.mark.parametrize("case", rows, ids=[row["expected"] for row in rows])


def assert_matches_export(case):
    run("stm2png", case["folder"] / case["map"], *shlex.split(case["options"]), "-o", "out.png")
    size, made = pixels("out.png")
    expected_size, expected = pixels(case["folder"] / case["expected"])
    assert size == expected_size
    pair = [Image.frombytes("RGBA", size, data) for data in (made, expected)]
    assert max(most for _, most in ImageChops.difference(*pair).getextrema()) <= int(case["slack"])
