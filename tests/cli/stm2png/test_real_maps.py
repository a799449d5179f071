"""Real maps, against the pictures that other renderers made of them."""

import csv

import pytest
from harness import CORPUS, needs_corpus, pixels, run
from tiled_tools import current_picture

pytestmark = needs_corpus

TILED = CORPUS / "tiled"
SCENES = CORPUS / "scenes"


def cases(*tables):
    rows = [
        {"folder": table.parent, **row}
        for table in tables
        if table.exists()
        for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t")
    ]
    return pytest.mark.parametrize("case", rows, ids=[row["expected"] for row in rows])


@cases(*sorted(CORPUS.glob("stm*/cases*.tsv")))
def test_stm_map(case):
    folder = case["folder"]
    tile = f"{case['tile_width']}x{case['tile_height']}"
    flips = ["--flips", case["flips"]] if "flips" in case else []
    look = ["--tileset", folder / case["tileset"], "--tile", tile, *flips]
    run("stm2png", folder / case["map"], *look, "-o", "out.png")
    assert pixels("out.png") == pixels(folder / case["expected"])


@pytest.mark.parametrize("project", sorted(path.name for path in SCENES.glob("*")))
def test_every_scene_of_a_project(project, tmp_path):
    run("stm2png", SCENES / project, "--allow-missing", "--out-dir", tmp_path / "out")
    expected = sorted((SCENES / project).glob("*.expected.png"))
    assert expected
    for picture in expected:
        made = tmp_path / "out" / picture.name.replace(".expected", "")
        assert pixels(made) == pixels(picture), picture.name


@cases(TILED / "cases.tsv")
def test_no_picture_is_much_larger_than_that_of_tmxrasterizer(case):
    made = run("stm2png", TILED / case["map"], "-o", "-").output
    seal = 16  # bytes, which count in a tiny picture
    assert len(made) - seal <= 1.12 * current_picture(TILED / case["expected"]).stat().st_size
