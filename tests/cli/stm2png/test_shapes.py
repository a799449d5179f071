"""stm2png --shapes and --collisions."""

import json
from pathlib import Path

import pytest
from harness import pixels, run
from PIL import Image
from tiled_tools import count_differences, needs_tiled, rasterize

RED = (255, 0, 0, 255)
SHAPES = """<object x="8" y="8" width="40" height="24"/>
    <object x="60" y="10" width="50" height="30"><ellipse/></object>
    <object x="20" y="50"><polygon points="0,0 30,10 10,40"/></object>
    <object x="70" y="60" rotation="30"><polyline points="0,0 20,0 20,20"/></object>"""
POINT = '<object x="110" y="100"><point/></object>'


def write_map(body, orientation="orthogonal", tiles=""):
    Image.new("RGBA", (16, 32)).save("sheet.png")
    width = 32 if orientation == "isometric" else 16
    Path("map.tmx").write_text(
        f'<map orientation="{orientation}" width="8" height="8" tilewidth="{width}" '
        'tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="32">'
        f'<image source="sheet.png"/>{tiles}</tileset>{body}</map>'
    )


def objects(body, attributes=""):
    return f'<objectgroup name="marks" color="#ff0000" {attributes}>{body}</objectgroup>'


def drawn(*options, name="out.png"):
    run("stm2png", "map.tmx", *options, "-o", name)
    return Image.open(name).convert("RGBA")


@needs_tiled
def test_shapes_are_drawn_as_by_tmxrasterizer():
    write_map(objects(SHAPES + POINT))
    drawn("--shapes")
    assert count_differences("out.png", rasterize("map.tmx"), 64) < 0.01


@needs_tiled
def test_isometric_shapes_are_projected_as_by_tmxrasterizer():
    # Tiled 1.8 lifts the line above its shadow, and 1.12 lowers the shadow.
    write_map(objects(SHAPES, 'offsety="-2"'), "isometric")
    drawn("--shapes")
    write_map(objects(SHAPES), "isometric")
    assert count_differences("out.png", rasterize("map.tmx"), 64) < 0.01


def test_rectangle_has_a_line_a_shadow_and_a_faint_fill():
    write_map(objects('<object x="8" y="8" width="100" height="100"/>', 'tintcolor="#00ff00"'))
    picture = drawn("--shapes")
    row = [picture.getpixel((x, 60)) for x in (6, 7, 8, 9, 60, 109, 110)]
    clear = (0, 0, 0, 0)
    assert row == [clear, RED, RED, (50, 0, 0, 255), (255, 0, 0, 50), (0, 0, 0, 255), clear]
    assert drawn().getbbox() is None


def test_capsule_has_straight_sides_and_round_ends():
    write_map(objects('<object x="10" y="10" width="100" height="40"><capsule/></object>'))
    picture = drawn("--shapes")
    assert picture.getpixel((31, 9)) == picture.getpixel((88, 9)) == RED
    assert picture.getpixel((11, 11))[3] == 0


def test_class_gives_the_colour_and_the_fill():
    door = {"type": "class", "name": "door", "color": "#0000ff", "drawFill": False}
    types = [{**door, "useAs": ["object"], "members": []}]
    Path("game.tiled-project").write_text(json.dumps({"propertyTypes": types}))
    write_map(objects('<object type="door" x="8" y="8" width="40" height="40"/>'))
    picture = drawn("--shapes")
    assert picture.getpixel((7, 20)) == (0, 0, 255, 255) and picture.getpixel((20, 20))[3] == 0


def test_lines_keep_their_width_when_the_picture_shrinks():
    write_map(objects('<object x="32" y="32" width="64" height="64"/>'))
    picture = drawn("--shapes", "--fit", 32)
    assert picture.getpixel((7, 16)) == picture.getpixel((8, 16)) == RED


@pytest.mark.parametrize(
    "flips, box",
    [
        (0, (18, 36, 6, 10)),
        (4, (24, 36, 6, 10)),
        (2, (18, 50, 6, 10)),
        (1, (20, 50, 10, 6)),
    ],
)
def test_collision_shapes_are_flipped_with_their_tile(flips, box):
    write_map(objects('<object x="{}" y="{}" width="{}" height="{}"/>'.format(*box)))
    drawn("--shapes", name="expected.png")
    wall = objects('<object x="2" y="4" width="6" height="10"/>')
    cells = [0] * 25 + [1 | flips << 29] + [0] * 38
    layer = f'<layer width="8" height="8"><data encoding="csv">{str(cells)[1:-1]}</data></layer>'
    write_map(layer, tiles=f'<tile id="0">{wall}</tile>')
    drawn("--collisions")
    assert pixels("out.png") == pixels("expected.png")


def test_collision_shapes_are_scaled_with_their_object():
    write_map(objects('<object x="14" y="18" width="12" height="20"/>'))
    drawn("--shapes", name="expected.png")
    wall = objects('<object x="2" y="4" width="6" height="10"/>')
    placed = objects('<object gid="1" x="10" y="74" width="32" height="64"/>')
    write_map(placed, tiles=f'<tile id="0">{wall}</tile>')
    drawn("--collisions")
    assert pixels("out.png") == pixels("expected.png")


def test_asking_for_a_layer_of_shapes_alone_is_warned_of():
    write_map(objects(SHAPES))
    command = ["stm2png", "map.tmx", "--show-layer", "marks", "-o", "out.png"]
    assert "draws nothing without --shapes [only-shapes]" in run(*command).stderr
    assert run(*command, "--shapes").stderr == ""
