"""Pro Motion projects, drawn and converted with no options."""

from pathlib import Path

import pytest
from export_cases import assert_matches_export, each_export
from harness import ROOT, pixels, run
from PIL import Image
from promotion_files import write_project
from tiled_tools import needs_tiled, rasterize

POND = ROOT / "samples/artists/pond.pmp"
RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def project(*layers, **settings):
    """Tile 0 is red. Tile 1 is green and blue over two more reds, of which the last is index 3."""
    tiles = Image.frombytes("P", (4, 2), bytes([0, 0, 1, 2, 0, 0, 0, 3]))
    tiles.putpalette([*RED[:3], *GREEN[:3], *BLUE[:3], *RED[:3]])
    write_project("p.pmp", tiles, layers or [{"frames": [[[1]]]}], **settings)


def draw(*options):
    run("stm2png", "p.pmp", *options, "-o", "out.png")
    return list(Image.open("out.png").convert("RGBA").getdata())


def refusal():
    result = run("stm2png", "p.pmp", "-o", "out.png", "--diagnostics", "json", status=1)
    return "{id}: {message}".format(**result.diagnostics[0])


@each_export("promotion")
def test_a_real_project(case):
    assert_matches_export(case)


def test_the_clear_colour_is_an_index_of_each_layer_and_layer_0_is_on_top():
    top = {"caption": "a=b", "transparentColor": 3, "frames": [[[1]]]}
    project(top, {"transparentColor": 1, "frames": [[[(1, 0, 1)]]]})
    assert draw("--show-layer", "a=b") == [GREEN, BLUE, RED, CLEAR]
    assert draw("--hide-layer", "a=b") == [RED, RED, CLEAR, BLUE]
    assert draw() == [GREEN, BLUE, RED, BLUE]


def test_a_hidden_layer_is_left_out_and_the_canvas_may_end_inside_a_tile():
    project({"visible": 0, "frames": [[[0, 0]]]}, {"frames": [[[(1, 1, 0), 1]]]}, width=3, height=1)
    assert draw() == [BLUE, GREEN, GREEN]


def test_a_frame_is_a_scene():
    project({"frames": [[[0]], [[1]]]})
    assert draw("--scene", 2) == [GREEN, BLUE, RED, RED]
    assert "--scene" in refusal()
    run("stm2png", "p.pmp", "--out-dir", "out")
    assert sorted(map(str, Path("out").rglob("*.png"))) == ["out/p/1.png", "out/p/2.png"]


@pytest.mark.parametrize(
    "layer, settings, words",
    [
        ({}, {"projectType": "unspecified"}, "plain drawing"),
        ({}, {"alpha": 128}, "alpha"),
        ({"blendMode": "multiply"}, {}, "blend mode"),
        ({"effects.count": 1}, {}, "effect"),
        ({"parentId": "{1}"}, {}, "parent"),
        ({"opacity": 50}, {}, "opacity"),
    ],
)
def test_what_is_not_drawn_is_refused_by_name(layer, settings, words):
    project({**layer, "frames": [[[1]]]}, **settings)
    assert refusal().startswith("pmp-unsupported") and words in refusal()


def test_a_damaged_project_is_refused():
    project()
    whole = Path("p.pmp").read_bytes()
    Path("p.pmp").write_bytes(whole[:-40])
    # minizip-ng salvages what it can, and then misses a part.
    assert refusal() in [
        "pmp-syntax: the project is damaged or cut short",
        "pmp-syntax: the project lacks its part '~pmotion.pmp'",
    ]
    Path("p.pmp").write_bytes(whole[:60] + bytes(8) + whole[68:])
    assert refusal() == "pmp-syntax: the project's part '~pmotion.pmp' is damaged"


@pytest.mark.parametrize("member, mebibytes", [("~pmotion.pmp", 5), ("~pmotion.tlc", 129)])
def test_a_compression_bomb_is_refused(member, mebibytes):
    project(members={member: bytes(mebibytes << 20)})
    assert refusal().startswith("limit")


@pytest.mark.parametrize("name", ["out/pond.tmx", "out/pond.tmj", "out/pond.scn.f"])
def test_a_converted_project_draws_the_same(name):
    run("stm2png", POND, "-o", "expected.png")
    run("scenec", POND, "-o", name)
    run("stm2png", name, "-o", "out.png")
    assert pixels("out.png") == pixels("expected.png")


def test_cells_beyond_the_canvas_are_a_loss_only_in_a_conversion():
    project({"frames": [[[1, 1]]]}, width=2)
    assert draw("--strict") == [GREEN, BLUE, RED, RED]
    run("scenec", "p.pmp", "--check", "--strict")
    for output in [["a.tmx"], ["a.lua"], ["a.scn.f"], ["web/a.tmj", "--pack"]]:
        assert "outside the canvas" in run("scenec", "p.pmp", "-o", *output, status=1).stderr
    run("scenec", "p.pmp", "-o", "a.tmx", "--lossy")


@needs_tiled
def test_tiled_draws_a_converted_project_the_same():
    run("stm2png", POND, "-o", "expected.png")
    run("scenec", POND, "-o", "pond.tmx")
    assert pixels(rasterize("pond.tmx")) == pixels("expected.png")
