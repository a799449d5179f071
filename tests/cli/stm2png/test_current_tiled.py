"""What Tiled 1.12 draws, against the pictures that its tmxrasterizer made."""

import csv
from pathlib import Path

import pytest
from harness import pixels, run
from PIL import Image
from tiled_tools import count_differences

FOLDER = Path(__file__).with_name("tiled-current")
CASES = list(csv.DictReader((FOLDER / "cases.tsv").read_text().splitlines(), delimiter="\t"))
MAPS = sorted({case["map"] for case in CASES if not case["map"].endswith(".world")})


def write_map(name, image, body=""):
    Path(name).write_text(
        '<map width="1" height="1" tilewidth="16" tileheight="16">'
        f'<imagelayer><image source="{image}"/></imagelayer>{body}</map>'
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["expected"])
def test_map_matches_its_picture(case):
    done = run("stm2png", FOLDER / case["map"], *case["options"].split(), "-o", "out.png")
    assert done.stderr == ""
    assert count_differences("out.png", FOLDER / case["expected"], int(case["slack"])) == 0


@pytest.mark.parametrize("name", MAPS)
def test_converted_map_draws_the_same(name):
    run("scenec", FOLDER / name, "-o", "copy.tmj")
    run("scenec", "--diff", FOLDER / name, "copy.tmj")
    pictures = [run("stm2png", each, "-o", "-").output for each in (FOLDER / name, "copy.tmj")]
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("name", [name for name in MAPS if name.startswith("oblique")])
def test_region_of_an_oblique_map_is_a_part_of_the_whole(name):
    run("stm2png", FOLDER / name, "--grid", "-o", "whole.png")
    run("stm2png", FOLDER / name, "--grid", "--region", "31,27,20,3", "-o", "part.png")
    Image.open("whole.png").crop((31, 27, 51, 30)).save("cropped.png")
    assert pixels("part.png") == pixels("cropped.png")


def test_objects_are_chosen_by_name():
    def objects(*options):
        run("stm2png", "map.tmx", *options, "-o", "out.png")
        picture = Image.open("out.png").convert("RGBA")
        return [picture.getpixel((x, 0))[3] > 0 for x in range(4)]

    Image.new("RGB", (1, 1)).save("dot.png")
    Path("map.tmx").write_text("""<map width="4" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="dot.png"/></tileset>
        <layer width="4" height="1"><data encoding="csv">0,0,0,1</data></layer>
        <objectgroup><object name="Lamp" gid="1" x="0" y="1"/><object name="lamp" gid="1" x="1"
        y="1"/><object name="key" gid="1" x="2" y="1"/></objectgroup></map>""")
    assert objects("--show-object", "LAMP") == [True, True, False, True]
    assert objects("--hide-object", "lamp") == [False, False, True, True]
    assert objects("--show-object", "key", "--hide-object", "key") == [False, False, False, True]
    done = run("stm2png", "map.tmx", "--hide-object", "kex", "-o", "out.png", status=1)
    assert "there is no object 'kex'; did you mean 'key'? [unknown-object]" in done.stderr


def test_map_that_is_an_image_in_itself_is_refused():
    write_map("a.tmx", "b.tmx")
    write_map("b.tmx", "a.tmx")
    assert "[tiled-cycle]" in run("stm2png", "a.tmx", "-o", "out.png", status=1).stderr


def test_map_that_is_an_image_many_times_is_drawn_once():
    Image.new("RGB", (16, 16), "red").save("0.png")
    for depth in range(1, 15):
        inner = f"{depth - 1}.tmx" if depth > 1 else "0.png"
        write_map(f"{depth}.tmx", inner, f'<imagelayer><image source="{inner}"/></imagelayer>' * 4)
    run("stm2png", "14.tmx", "-o", "out.png", "--depfile", "out.d")
    assert pixels("out.png") == pixels("0.png")
    assert "0.png" in Path("out.d").read_text()


@pytest.mark.parametrize(
    "job",
    [["-o", "out/map.json"], ["--pack", "-o", "out/map.tmj"], ["--embed", "-o", "out/map.tmj"]],
)
def test_map_as_an_image_is_shipped_with_its_pixels(job):
    Path("out").mkdir()
    assert "warning" not in run("scenec", FOLDER / "images/map-as-image.tmx", *job).stderr
    run("stm2png", job[-1], "--root", FOLDER / "images", "-o", "out.png")
    assert pixels("out.png") == pixels(FOLDER / "images/map-as-image.expected.png")


def test_repainting_behind_a_map_that_is_an_image_is_a_change():
    for side, color in [("old", "red"), ("same", "red"), ("new", "blue")]:
        Path(side).mkdir()
        Image.new("RGB", (16, 16), color).save(f"{side}/art.png")
        write_map(f"{side}/inner.tmx", "art.png")
        write_map(f"{side}/outer.tmx", "inner.tmx")
    assert run("scenec", "--diff", "old/outer.tmx", "same/outer.tmx").stdout == ""
    assert "repainted" in run("scenec", "--diff", "old/outer.tmx", "new/outer.tmx", status=1).stdout


@pytest.mark.parametrize("name", MAPS)
def test_check_finds_no_error(name):
    assert "error" not in run("scenec", "--check", FOLDER / name).stderr
