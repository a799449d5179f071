"""Real maps, against the pictures that other renderers made of them."""

import csv

import pytest
from harness import CORPUS, needs_corpus, pixels, run

pytestmark = needs_corpus

STM = CORPUS / "stm"
TILED = CORPUS / "tiled"
SCENES = CORPUS / "scenes"


def cases(*tables):
    lines = (table.read_text().splitlines() for table in tables if table.exists())
    rows = [row for each in lines for row in csv.DictReader(each, delimiter="\t")]
    return pytest.mark.parametrize("case", rows, ids=[row["expected"] for row in rows])


@cases(STM / "cases.tsv", STM / "cases-flips.tsv")
def test_stm_map(case):
    tile = f"{case['tile_width']}x{case['tile_height']}"
    flips = ["--flips", case["flips"]] if "flips" in case else []
    look = ["--tileset", STM / case["tileset"], "--tile", tile, *flips]
    run("stm2png", STM / case["map"], *look, "-o", "out.png")
    assert pixels("out.png") == pixels(STM / case["expected"])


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
    assert len(made) - seal <= 1.12 * (TILED / case["expected"]).stat().st_size
