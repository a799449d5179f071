"""Scenes that share a layer go to Tiled and come back."""

from pathlib import Path

import pytest
from harness import run
from PIL import Image
from small_maps import edit, set_cell, write_stm

GROUND = "data/levels/ground.stm"
SCRIPT = 'scene: {} 4 s.w! 2 s.h! 0 s.layer [[ tileset: t.png 2 2 z" {}" l.zstm! ]] ;scene'


@pytest.fixture(autouse=True)
def game(in_scratch_folder):
    for folder in ["bitmaps", "levels", "scenes"]:
        Path("data", folder).mkdir(parents=True)
    Path("prefabs.f").touch()
    Image.new("RGB", (16, 2)).save("data/bitmaps/t.png")
    Path("data/bitmaps/t.tad").write_bytes(bytes([9]).ljust(4096, b"\0"))
    write_stm(GROUND, [0, 1])
    for name in "ab":
        Path(f"data/scenes/{name}.scn.f").write_text(SCRIPT.format(name, GROUND))
    run("scenec", ".", "--out-dir", "tiled", "--format", "tmx")


def paint(name, old, new):
    edit(f"tiled/{name}.tmx", f"\n{old + 1},2\n", f"\n{new + 1},2\n")


def bring_back(name, *options, status=0):
    script = f"data/scenes/{name}.scn.f"
    return run("scenec", f"tiled/{name}.tmx", "-o", script, *options, status=status).stderr


def bring_both_back(status=0):
    return run("scenec", "tiled", "--out-dir", ".", "--format", "scn.f", status=status)


def first_tile():
    assert [file.name for file in Path("data/levels").iterdir()] == ["ground.stm"]
    return Path(GROUND).read_bytes()[8]


def test_a_layer_that_was_not_painted_does_not_undo_one_that_was():
    paint("a", 0, 3)
    bring_back("a")
    assert "the project keeps" in bring_back("b")
    assert first_tile() == 3
    bring_both_back()
    assert first_tile() == 3


def test_a_shared_layer_stays_shared():
    paint("b", 0, 3)
    bring_both_back()
    assert first_tile() == 3
    run("scenec", "tiled", "--out-dir", "new", "--format", "scn.f")
    assert [file.name for file in Path("new/data/levels").iterdir()] == ["ground.stm"]


def test_a_layer_outside_the_data_folder_comes_back_to_its_file():
    write_stm("top.stm", [0, 1])
    Path("data/scenes/a.scn.f").write_text(SCRIPT.format("a", "top.stm"))
    run("scenec", ".", "--scene", "a", "-o", "tiled/a.tmx")
    paint("a", 0, 3)
    bring_back("a")
    assert (Path("top.stm").read_bytes()[8], first_tile()) == (3, 0)


def test_a_map_is_painted_again_and_again_without_force():
    for old, new in [(0, 3), (3, 4), (4, 0)]:
        paint("a", old, new)
        assert bring_back("a") == ""
        assert first_tile() == new


def test_a_build_goes_through_tiled_into_another_project():
    for tile in [5, 6]:
        set_cell(GROUND, 0, 0, tile)
        run("scenec", ".", "--scene", "a", "-o", "tiled/a.tmx")
        run("scenec", "tiled/a.tmx", "--out-dir", ".build", "--format", "scn.f")
        assert Path(".build", GROUND).read_bytes()[8] == tile


def test_a_layer_that_was_changed_in_the_project_too_is_an_error():
    paint("a", 0, 3)
    set_cell(GROUND, 0, 0, 5)
    said = bring_back("a", status=1)
    assert "[changed-twice]" in said and GROUND in said
    assert first_tile() == 5


def test_a_layer_that_was_painted_in_two_maps_is_an_error():
    paint("a", 0, 3)
    paint("b", 0, 4)
    assert GROUND in bring_both_back(status=1).stderr
    bring_back("a")
    assert "[changed-twice]" in bring_back("b", status=1)
    assert first_tile() == 3


def test_tile_attributes_are_merged_like_layers():
    edit("tiled/a.tmx", 'value="9"', 'value="7"')
    bring_back("a")
    bring_back("b")
    assert Path("data/bitmaps/t.tad").read_bytes()[0] == 7


def test_two_maps_paint_different_cells_of_one_layer():
    paint("a", 0, 3)
    edit("tiled/b.tmx", "\n1,2\n", "\n1,6\n")
    bring_both_back()
    assert Path(GROUND).read_bytes()[8::4] == bytes([3, 5])


def test_two_layers_of_one_scene_keep_sharing_their_map():
    second = f'1 s.layer [[ tileset: t.png 2 2 z" {GROUND}" l.zstm! ]] ;scene'
    edit("data/scenes/a.scn.f", ";scene", second)
    script = Path("data/scenes/a.scn.f").read_text()
    run("scenec", "data/scenes/a.scn.f", "-o", "tiled/a.tmx")
    assert bring_back("a") == ""
    assert (Path("data/scenes/a.scn.f").read_text(), first_tile()) == (script, 0)
