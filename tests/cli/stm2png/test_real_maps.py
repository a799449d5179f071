"""Real maps, against the pictures that other renderers made of them."""

import csv

import pytest
from harness import CORPUS, needs_corpus, pixels, run
from PIL import Image, ImageChops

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


def share_that_differs(first, second, tolerance):
    """Of the pixels, premultiplied, since Qt rounds otherwise."""
    pictures = [Image.open(path).convert("RGBA").convert("RGBa") for path in (first, second)]
    assert pictures[0].size == pictures[1].size
    worst = Image.new("L", pictures[0].size)
    for bands in zip(*(picture.split() for picture in pictures)):
        worst = ImageChops.lighter(worst, ImageChops.difference(*bands))
    return sum(worst.histogram()[tolerance + 1 :]) / (worst.width * worst.height)


@cases(TILED / "cases.tsv")
def test_tiled_map_matches_and_is_no_larger(case, tmp_path):
    made, expected = tmp_path / "out.png", TILED / case["expected"]
    run("stm2png", TILED / case["map"], "-o", made)
    allowed = 0.03 if "resampled" in case["features"] else 0
    assert share_that_differs(made, expected, tolerance=3) <= allowed
    assert made.stat().st_size <= expected.stat().st_size


@pytest.mark.parametrize(
    "picture, options",
    [
        ("hide-group.without-back.png", ["--hide-layer", "back"]),
        ("overhang.whole.png", ["--canvas", "all"]),
        ("background.filled.png", ["--background", "map"]),
        ("layer-offset.grid-only.png", ["--canvas", "grid"]),
        ("image-offset.grid-only.png", ["--canvas", "grid"]),
    ],
)
def test_what_users_asked_of_tiled(picture, options):
    reports = TILED / "reports"
    run("stm2png", reports / f"{picture.split('.')[0]}.tmx", *options, "-o", "out.png")
    assert pixels("out.png") == pixels(reports / picture)
