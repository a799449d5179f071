"""stm2png on whole worlds."""

import json
from pathlib import Path

import pytest
from harness import pixels, run
from PIL import Image
from tiled_tools import needs_tiled, rasterize


def write_map(name, cells, attributes="", layer="ground", extra=""):
    size = f'width="{len(cells[0])}" height="{len(cells)}"'
    data = ",".join(str(cell) for row in cells for cell in row)
    Path(name).write_text(
        f'<map orientation="orthogonal" {size} tilewidth="8" tileheight="8" {attributes}>'
        '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>'
        f'<layer name="{layer}" {size}><data encoding="csv">{data}</data></layer>{extra}</map>'
    )


def write_world(*places):
    maps = [{"fileName": name, "x": x, "y": y, "width": 1, "height": 1} for name, x, y in places]
    Path("all.world").write_text(json.dumps({"type": "world", "maps": maps}))


@pytest.fixture(autouse=True)
def two_maps(tmp_path, monkeypatch):
    """Side by side they make `joined.tmx`."""
    monkeypatch.chdir(tmp_path)
    sheet = Image.new("RGB", (32, 8))
    sheet.putdata([(x * 8, y * 30, x * y) for y in range(8) for x in range(32)])
    sheet.save("sheet.png")
    write_map("a.tmx", [[0, 0], [1, 2], [3, 4]])
    write_map("b.tmx", [[0], [4], [1]], 'backgroundcolor="#102030"')
    write_map("joined.tmx", [[0, 0, 0], [1, 2, 4], [3, 4, 1]])
    write_world(("a.tmx", 0, 0), ("b.tmx", 16, 0))


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--scale 2 --grid",
        "--fit 7",
        "--cell-pixels 3",
        "--region 13,5,9,9 --background white",
        "--trim --small",
        "--camera 4,4 --view 30x10",
        "--canvas all --show-layer ground",
    ],
)
def test_world_takes_the_options_as_one_map_does(options):
    for source in "all.world", "joined.tmx":
        assert run("stm2png", source, *options.split(), "-o", f"{source}.png").stderr == ""
    assert pixels("all.world.png") == pixels("joined.tmx.png")


@needs_tiled
def test_overlapping_maps_are_drawn_as_by_tmxrasterizer():
    write_world(("a.tmx", -5, 3), ("b.tmx", 2, -7), ("a.tmx", 4, 9))
    run("stm2png", "all.world", "-o", "out.png")
    assert pixels("out.png") == pixels(rasterize("all.world"))


def test_each_map_paints_its_own_background():
    run("stm2png", "all.world", "--background", "map", "-o", "out.png")
    picture = Image.open("out.png").convert("RGBA")
    assert [picture.getpixel((x, 0)) for x in (15, 16)] == [(0, 0, 0, 0), (16, 32, 48, 255)]


def test_layer_need_only_be_in_one_map():
    write_map("b.tmx", [[1], [1], [1]], layer="roof")
    run("stm2png", "all.world", "--show-layer", "roof", "--trim", "-o", "out.png")
    assert Image.open("out.png").size == (8, 24)
    done = run("stm2png", "all.world", "--hide-layer", "rof", "-o", "out.png", status=1)
    assert done.stderr.count("no map has a layer 'rof'; did you mean 'roof'?") == 1


@pytest.mark.parametrize("file", ["b.tmx", "sheet.png"])
def test_missing_file_is_an_error(file):
    Path(file).unlink()
    assert "[missing-file]" in run("stm2png", "all.world", "-o", "out.png", status=1).stderr
    assert not Path("out.png").exists()


@pytest.mark.parametrize("options", ["", "--fit 50", "--trim --scale 2", "--region 3,20,30,90"])
def test_world_too_heavy_to_hold_whole_is_drawn_in_strips_with_no_seam(options):
    # The layer that is outside the picture weighs 16 MiB, and costs little time.
    Image.new("1", (2048, 2048)).save("heavy.png")
    heavy = '<imagelayer offsetx="900"><image source="heavy.png"/></imagelayer>'
    for name, extra in ("light", ""), ("heavy", heavy):
        write_map(f"{name}.tmx", [[1, 2, 0], [3, 4, 1], [0, 2, 2]], extra=extra)
        write_world(*[(f"{name}.tmx", 5 * (n % 4), 13 * n) for n in reversed(range(9))])
        run("stm2png", "all.world", *options.split(), "-o", f"{name}-world.png")
    assert pixels("heavy-world.png") == pixels("light-world.png")


@pytest.mark.parametrize("options", [["--format", "tmj"], ["--pack"]])
def test_a_converted_world_keeps_its_properties(options):
    Path("m.tmx").write_text('<map width="1" height="1" tilewidth="8" tileheight="8"/>')
    music = {"name": "music", "type": "file", "value": "calm.ogg"}
    Path("n.tmx").write_text(Path("m.tmx").read_text())
    maps = [{"fileName": "m.tmx"}, {"fileName": "n.tmx", "x": 8}]
    world = {"maps": maps, "properties": [music], "onlyShowAdjacentMaps": True}
    Path("w.world").write_text(json.dumps(world))
    run("scenec", "w.world", "--out-dir", "out", *options)
    written = json.loads(Path("out/w.world").read_text())
    assert written["properties"] == [{**music, "value": "../calm.ogg"}]
    assert written["onlyShowAdjacentMaps"] is True
    Path("new.world").write_text(json.dumps({**world, "properties": []}))
    assert "music" in run("scenec", "--diff", "w.world", "new.world", status=1).stdout


def test_worlds_of_one_map_are_compared_and_their_map_is_drawn():
    Path("m.tmx").write_text('<map width="1" height="1" tilewidth="8" tileheight="8"/>')
    for name in "calm", "wild":
        world = {"maps": [{"fileName": "m.tmx"}], "properties": [{"name": "music", "value": name}]}
        Path(f"{name}.world").write_text(json.dumps(world))
    done = run("scenec", "--diff", "calm.world", "wild.world", "-o", "marks.png", status=1)
    assert "music: 'calm' -> 'wild'" in done.stdout
    assert Path("marks.png").is_file()
