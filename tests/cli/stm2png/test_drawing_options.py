"""Each option on the sample game, against what Pillow makes of the plain picture."""

import io
import shutil
from pathlib import Path

import pytest
from harness import SAMPLE, pixels, run
from PIL import Image

VILLAGE = SAMPLE / "data/scenes/village.scn.f"
ISLAND = SAMPLE / "maps/island.tmx"
GROUND, PROPS = (SAMPLE / f"data/levels/village-{name}.stm" for name in ("ground", "props"))
SHEET = SAMPLE / "data/bitmaps/tilesets/village.png"
LOOK = ["--tileset", SHEET, "--tile", "16", "--flips", "vfxland"]

every_format = pytest.mark.parametrize(
    "source", [[VILLAGE], [ISLAND], [GROUND, PROPS, *LOOK]], ids=["scene", "tiled", "stm"]
)


def draw(*arguments):
    picture = Image.open(io.BytesIO(run("stm2png", *arguments, "-o", "-").output))
    return Image.frombytes("RGBA", picture.size, picture.convert("RGBA").tobytes())


def test_layers_stack_as_a_scene_stacks_them():
    layers = Image.alpha_composite(draw(GROUND, *LOOK), draw(PROPS, *LOOK))
    assert draw(GROUND, PROPS, *LOOK) == layers
    assert draw(VILLAGE, "--no-objects") == layers
    assert draw(VILLAGE) == Image.alpha_composite(layers, draw(VILLAGE, "--show-layer", "objects"))
    assert draw(VILLAGE, "--hide-layer", "0", "--hide-layer", "4") == draw(PROPS, *LOOK)


@pytest.mark.parametrize("source", [VILLAGE, ISLAND], ids=["scene", "tiled"])
def test_a_tileset_that_no_input_uses_is_reported(source):
    assert "[unused-tileset]" in run("stm2png", source, *LOOK, "-o", "out.png").stderr
    assert run("stm2png", source, GROUND, *LOOK, "--out-dir", "out").stderr == ""


@every_format
def test_a_region_is_cut_before_it_is_scaled(source):
    part = draw(*source).crop((5, 9, 205, 130))
    expected = part.resize((600, 363), Image.NEAREST)
    assert draw(*source, "--region", "5,9,200,121", "--scale", "3") == expected


@every_format
def test_minimaps_average(source):
    whole = draw(*source)
    minimap = draw(*source, "--cell-pixels", "2")
    assert minimap == whole.convert("RGB").reduce(8).convert("RGBA")
    assert draw(*source, "--fit", f"{whole.width // 8}x9999") == minimap


@every_format
def test_a_camera_without_parallax_crops(source):
    view = draw(*source, "--camera", "-8,16", "--view", "100x50")
    assert view == draw(*source).crop((-8, 16, 92, 66))


def test_trim_and_background():
    objects = draw(VILLAGE, "--show-layer", "objects")
    trimmed = objects.crop(objects.getbbox())
    backed = Image.alpha_composite(Image.new("RGBA", trimmed.size, "#102030"), trimmed)
    assert draw(VILLAGE, "--show-layer", "objects", "--trim", "--background", "#102030") == backed


def test_a_scene_and_its_maps_show_the_same_attributes():
    marked = draw(GROUND, PROPS, *LOOK, "--attributes", "--grid")
    assert marked == draw(VILLAGE, "--no-objects", "--attributes", "--grid")
    assert marked != draw(GROUND, PROPS, *LOOK, "--grid")


def test_flips_can_be_forced_on_a_scene():
    as_promotion = draw(GROUND, PROPS, *LOOK[:-1], "promotion")
    assert draw(VILLAGE, "--no-objects", "--flips", "promotion") == as_promotion
    assert as_promotion != draw(VILLAGE, "--no-objects")


def test_a_sheet_narrower_than_a_tile_is_refused():
    result = run("stm2png", GROUND, "--tileset", SHEET, "--tile", "999", "-o", "out.png", status=1)
    assert "[narrow-sheet]" in result.stderr


def test_small_keeps_the_pixels():
    run("stm2png", VILLAGE, "-o", "usual.png")
    run("stm2png", VILLAGE, "--small", "-o", "small.png")
    assert pixels("small.png") == pixels("usual.png")
    assert Path("small.png").stat().st_size < Path("usual.png").stat().st_size


def test_many_maps_come_out_as_they_do_alone():
    run("stm2png", SAMPLE, ISLAND, GROUND, *LOOK, "--hide-layer", "objects", "--out-dir", "all")
    names = sorted(path.stem for path in Path("all").glob("[!.]*"))
    assert names == ["cave", "island", "maps", "village", "village-ground"]
    alone = run("stm2png", VILLAGE, "--no-objects", "-j1", "-o", "-").output
    assert Path("all/village.png").read_bytes() == alone


def test_a_map_may_come_from_a_pipe():
    piped = run("stm2png", "-", *LOOK, "-o", "-", stdin=GROUND.read_bytes())
    assert piped.output == run("stm2png", GROUND, *LOOK, "-o", "-").output


def test_a_scene_name_cannot_lead_out_of_the_folder():
    shutil.copytree(SAMPLE / "data", "game/data")
    Path("game/data/scenes/bad.scn.f").write_text("scene: ../bad 16 s.w! 16 s.h! ;scene")
    run("stm2png", "game/data/scenes/bad.scn.f", "--out-dir", "out")
    assert list(Path().glob("*/*bad.png")) == [Path("out/_.-bad.png")]
    assert not list(Path().glob("*.png"))


def test_the_sheet_is_never_replaced():
    shutil.copy(SHEET, "tiles.png")
    run("stm2png", GROUND, "--tileset", "tiles.png", "--tile", "16", "-o", "tiles.png", status=1)
    assert Path("tiles.png").read_bytes() == SHEET.read_bytes()


@pytest.mark.parametrize(
    "options, complaint",
    [
        ("--tile 16", "go together"),
        ("--tileset t.png --tile 0x16", "--tile takes W from 1"),
        ("--region 1,2,3", "--region takes X,Y,W,H"),
        ("--camera 1.5,2", "in whole numbers"),
        ("--background pink", "RRGGBB"),
        ("--scale 2 --fit 64", "only one of"),
        ("--canvas all --view 8x8", "--canvas"),
        ("--out-dir out", "either -o"),
    ],
)
def test_a_bad_command_line_is_explained(options, complaint):
    assert complaint in run("stm2png", ISLAND, "-o", "out.png", *options.split(), status=2).stderr


def test_a_minimap_of_chunks_far_apart_is_limited_only_by_its_own_size():
    cells = ",".join(256 * "1")
    chunks = "".join(
        f'<chunk x="{at}" y="{at}" width="16" height="16">{cells}</chunk>' for at in (0, 15984)
    )
    Image.new("RGB", (256, 256), "red").save("red.png")
    Path("far.tmx").write_text(
        '<map orientation="orthogonal" infinite="1" tilewidth="256" tileheight="256">'
        '<tileset firstgid="1" tilewidth="256" tileheight="256"><image source="red.png"/></tileset>'
        f'<layer><data encoding="csv">{chunks}</data></layer></map>'
    )
    assert "--fit" in run("stm2png", "far.tmx", "-o", "out.png", status=1).stderr
    expected = Image.new("RGBA", (1000, 1000))
    for corner in (0, 0), (999, 999):
        expected.putpixel(corner, (255, 0, 0, 255))
    assert draw("far.tmx", "--fit", 1000) == expected
