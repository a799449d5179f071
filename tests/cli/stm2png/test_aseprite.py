"""Aseprite files as maps and as sheets."""

import json
import random
import struct
import zlib
from pathlib import Path

import aseprite_files as ase
import pytest
from export_cases import assert_matches_export, each_export
from harness import ROOT, pixels, run
from PIL import Image, ImageSequence
from promotion_files import stm
from tiled_tools import count_differences

LAMP = ROOT / "samples/artists/lamp.aseprite"
RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def dot(color):
    return Image.new("RGBA", (1, 1), color)


def sprite(*frames, size=(1, 1), **more):
    ase.write_sprite("s.ase", size, frames, **more)


def draw(*options, source="s.ase"):
    run("stm2png", source, *options, "-o", "out.png")
    return list(Image.open("out.png").convert("RGBA").getdata())


def refusal(*command):
    command = command or ["stm2png", "s.ase", "-o", "out.png"]
    found = run(*command, "--diagnostics", "json", status=1).diagnostics
    return "{id}: {message}".format(**found[0])


@each_export("aseprite")
def test_a_real_sprite(case):
    assert_matches_export(case)


def three_frames():
    first = [ase.layer("a"), ase.cel(0, dot(RED))]
    sprite(first, [ase.cel(0, dot(GREEN))], [ase.linked_cel(0, 0)], [])


def test_a_frame_starts_when_the_one_before_it_ends():
    three_frames()
    shown = {time: draw("--time", time)[0] for time in [99, 100, 200, 399, 400, 500]}
    assert shown == {99: RED, 100: GREEN, 200: RED, 399: CLEAR, 400: RED, 500: GREEN}


def test_an_animation_has_each_frame_for_its_duration():
    three_frames()
    draw("--animate")
    frames = ImageSequence.Iterator(Image.open("out.png"))
    shown = [(each.convert("RGBA").getpixel((0, 0)), each.info["duration"]) for each in frames]
    assert shown == [(RED, 100), (GREEN, 100), (RED, 100), (CLEAR, 100)]


def test_the_chosen_layers_are_blended_with_each_other():
    layers = [
        ase.layer("base"),
        ase.layer("light", kind=1, opacity=0),
        ase.layer("green", level=1, mode=16),
        ase.layer("blue", level=1, mode=16, flags=0),
        ase.layer("sketch", flags=65),
    ]
    sprite(layers + [ase.cel(n, dot(c)) for n, c in [(0, RED), (2, GREEN), (3, BLUE), (4, BLUE)]])
    assert draw() == [(255, 255, 0, 255)]
    assert draw("--hide-layer", "LIGHT") == [RED]
    assert draw("--hide-layer", 0) == draw("--show-layer", "light") == [GREEN]
    assert draw("--show-layer", "base", "--show-layer", "blue") == [(255, 0, 255, 255)]
    assert "unknown-layer" in refusal("stm2png", "s.ase", "--show-layer", "x", "-o", "o.png")


def test_a_composited_group_is_flattened_before_its_opacity_counts():
    group = [ase.layer("g", kind=1, opacity=51), ase.layer("a", level=1), ase.layer("b", level=1)]
    sprite(group + [ase.cel(1, dot(RED)), ase.cel(2, dot(GREEN))], flags=3)
    assert draw() == [(0, 255, 0, 51)]


def test_a_sheet_is_the_first_frame():
    three_frames()
    Path("m.stm").write_bytes(stm([[0, 0]]))
    assert draw("--tileset", "s.ase", "--tile", 1, "--time", 150, source="m.stm") == [RED, RED]


def test_an_indexed_sprite_is_cut_with_its_palette():
    indices = Image.frombytes("P", (4, 1), bytes([0, 1, 2, 3]))
    colors = [BLUE, RED, RED, GREEN]
    sprite([ase.palette(colors), ase.layer("a"), ase.cel(0, indices)], size=(4, 1), depth=8)
    run("png2stm", "s.ase", "--tile", 1, "--sheet", "sheet.png", "-o", "m.stm")
    sheet = Image.open("sheet.png")
    assert sheet.tobytes() == indices.tobytes()
    assert sheet.getpalette()[:12] == [channel for color in colors for channel in color[:3]]


def test_a_tilemap_is_converted_as_tiles():
    dice = random.Random(1)
    column = Image.frombytes("RGB", (3, 9), dice.randbytes(81)).convert("RGBA")
    rows = [[dice.randrange(3) | dice.randrange(8) << 29 for _ in range(4)] for _ in range(3)]
    chunks = [ase.tileset(column), ase.layer("map", kind=2), ase.tilemap_cel(0, rows, at=(-3, 0))]
    sprite(chunks, size=(9, 9))
    run("scenec", "s.ase", "-o", "s.tmj")
    [layer] = json.loads(Path("s.tmj").read_text())["layers"]
    assert layer["data"] == [cell + 1 if cell & 3 else 0 for row in rows for cell in row[1:]]
    converted = draw(source="s.tmj")
    assert converted == draw()
    sprite(chunks, [], size=(9, 9))
    assert converted == draw()


@pytest.mark.parametrize("alpha, at", [(255, (-2, 2)), (255, (1, 0)), (99, (0, 0))])
def test_tilemaps_are_drawn_as_the_first_frame_of_an_animation_is(alpha, at):
    """A second frame makes edkit flatten the layers, which the real exports test."""
    dice = random.Random(1)
    column = Image.frombytes("RGB", (2, 16), dice.randbytes(96))
    column.putalpha(Image.frombytes("L", (2, 16), bytes(dice.choices([0, alpha], k=32))))
    chunks = [ase.tileset(column), ase.layer("g", kind=1)]
    chunks += [ase.layer("a", kind=2, level=1), ase.layer("b", kind=2), ase.layer("c", 0, kind=2)]
    for number in [1, 2, 3]:
        rows = [[dice.randrange(8) | dice.randrange(8) << 29 for _ in range(5)] for _ in range(5)]
        chunks.append(ase.tilemap_cel(number, rows, at=at))
    ase.write_sprite("still.ase", (8, 8), [chunks])
    ase.write_sprite("moving.ase", (8, 8), [chunks, []])
    for options in ["", "--canvas all", "--fit 3", "--show-layer 3", "--hide-layer 0"]:
        for name in ["still", "moving"]:
            run("stm2png", f"{name}.ase", *options.split(), "-o", f"{name}.png")
        assert pixels("still.png") == pixels("moving.png"), options


@pytest.mark.parametrize("time", [50, 350])
def test_a_converted_sprite_draws_alike(time):
    run("scenec", LAMP, "-o", "lamp.tmx")
    run("stm2png", LAMP, "--time", time, "-o", "expected.png")
    draw("--time", time, source="lamp.tmx")
    assert count_differences("out.png", "expected.png", 2) == 0


def test_what_tiled_cannot_hold_is_a_loss():
    sprite([ase.layer("a", mode=12), ase.cel(0, dot(RED))])
    assert "blend mode hue" in refusal("scenec", "s.ase", "-o", "s.tmx")
    sprite([ase.layer("a"), ase.cel(0, dot(RED), z_index=1)])
    assert "z-index" in refusal("scenec", "s.ase", "-o", "s.tmj")


def test_a_folder_of_sprites_stands_for_them():
    three_frames()
    Path("swatches.ase").write_bytes(b"ASEF" + bytes(200))
    run("stm2png", ".", "--out-dir", "out")
    assert [pixels(file) for file in Path("out").iterdir()] == [((1, 1), bytes(RED))]
    assert "Adobe" in refusal("stm2png", "swatches.ase", "-o", "out.png")


def test_what_cannot_be_read_is_refused():
    sprite([ase.tileset(dot(RED), flags=1)])
    assert "another file" in refusal()
    three_frames()
    Path("s.ase").write_bytes(Path("s.ase").read_bytes()[:-5])
    assert refusal().startswith("truncated")


@pytest.mark.parametrize("side, expected", [(1, "bad-image"), (65535, "limit")])
def test_a_compression_bomb_is_refused(side, expected):
    body = struct.pack("<HH", side, side) + zlib.compress(bytes(1 << 24))
    sprite([ase.layer("a"), ase.any_cel(0, 2, body)])
    assert refusal().startswith(expected)
