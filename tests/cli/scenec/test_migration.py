"""scenec writes scripts and binary lists, and guards what is there."""

import json
import shutil
import struct
from pathlib import Path

import pytest
from harness import copy_sample, pixels, run
from small_maps import contents

OLD_PROJECT = {
    "data.f": '0 z" data/bitmaps/Duck.png" load-bitmap  1 z" data/bitmaps/bat.png" load-bitmap',
    "scripts.f": "0 script duck\n4 script bat",
    "duck.f": "prefab: duck ;prefab\nduck :: think\n  waddle ;",
    "bat.f": "prefab: bat 1 bmp#! ;prefab",
    "scenes.f": """
        0 scene: pond 64e s.w! 48e s.h! ;scene
        1 scene: cave 64 s.w! 48 s.h! 0 s.layer [[
            1 l.bmp#!  z" data/bitmaps/tilesets/cave.png" l.zbmp!
            z" data/levels/cave-ground.stm" l.zstm!
        ]] ;scene""",
}
RECORD = struct.pack("<2f7i", 8.5, 16, 0, 0, 0x1000, -1, 1, 3, 4).ljust(256, b"\0")


@pytest.fixture(autouse=True)
def projects(in_scratch_folder):
    copy_sample("game")
    copy_sample("old")
    shutil.rmtree("old/maps")
    for script in Path("old").rglob("*.f"):
        script.unlink()
    for name, text in OLD_PROJECT.items():
        Path("old", name).write_text(text)
    for name in ["pond", "cave"]:
        Path(f"old/data/levels/{name}.iol").write_bytes(RECORD)


def test_a_slot_that_a_scene_reloads_migrates_with_the_same_pictures():
    done = run("scenec", "old", "--out-dir", "new", "--format", "scn.f")
    assert "2 lines of behaviour code in 1 file" in done.stderr
    assert Path("new/data/scenes/cave.obj.f").read_text() == (
        "instance: [bat] 17 2 p/ 16 p xy! id: 3 bitmap: tilesets/cave.png 1 flip!\n"
    )
    for project in ["old", "new"]:
        run("stm2png", project, "--out-dir", f"{project}-pictures")
    for name in ["pond.png", "cave.png"]:
        assert pixels(f"new-pictures/{name}") == pixels(f"old-pictures/{name}")


def test_migrating_again_changes_nothing_and_spares_edits():
    command = ["scenec", "old", "--out-dir", "new", "--format", "scn.f"]
    run(*command)
    migrated = contents("new")
    run(*command)
    assert contents("new") == migrated

    Path("new/data/levels/cave-ground.stm").write_text("edited")
    edited = contents("new")
    assert "--force" in run(*command, status=1).stderr
    assert contents("new") == edited
    run(*command, "--force")
    assert contents("new") == migrated


def test_a_project_is_not_migrated_into_itself():
    done = run("scenec", "old", "--out-dir", "old", "--format", "scn.f", status=1)
    assert "another folder" in done.stderr


def test_tile_attributes_go_with_their_sheet():
    table = struct.pack("<3I", 0, 1, 8)
    Path("old/data/bitmaps/tilesets/Cave.TAD").write_bytes(table)
    run("scenec", "old", "--out-dir", "new", "--format", "scn.f")
    assert Path("new/data/bitmaps/tilesets/cave.tad").read_bytes() == table.ljust(4096, b"\0")


def test_a_scene_joins_another_project():
    prefabs = Path("game/prefabs.f").read_text().replace("[bat] ", "[owl] ")
    Path("game/prefabs.f").write_text(prefabs)
    run("scenec", "old", "--scene", "pond", "-o", "game/data/scenes/pond.scn.f")
    added = "prefab: [bat] sprite: bat.png 16 16 0\n"
    assert Path("game/prefabs.f").read_text() == prefabs + added
    (bat,) = json.loads(run("scenec", "game/data/scenes/pond.scn.f").stdout)["objects"]
    assert (bat["prefab"], bat["x"], bat["bitmap"], bat["flip"]) == ("[bat]", 8.5, "bat.png", 1)


def test_not_even_force_replaces_an_input():
    before = contents("game")
    cave = "game/data/scenes/cave.scn.f"
    run("scenec", cave, "-o", cave, "--force")
    assert contents("game") == before


def test_only_images_and_maps_are_copied():
    Path("secret.txt").write_text("not for the output")
    Path("old/data.f").write_text('9 z" ../secret.txt" load-bitmap')
    run("scenec", "old", "--out-dir", "new", "--format", "scn.f", "--allow-missing", status=1)
    assert not Path("new").exists()


def test_a_binary_list_keeps_its_numbers_unless_told():
    run("scenec", "old/data/levels/pond.iol", "-o", "float.iol")
    assert Path("float.iol").read_bytes() == RECORD.ljust(65536, b"\0")
    run("scenec", "old", "--scene", "pond", "-o", "fixed.iol", "--iol-write", "fixed")
    position = struct.pack("<2i", 0x88000, 0x100000)
    assert Path("fixed.iol").read_bytes()[:256] == position + RECORD[8:]


def test_a_loss_needs_permission_and_is_listed():
    Path("game/data/scenes/cave.obj.f").write_text("instance: [bat] 10 iw!")
    command = ["scenec", "game", "--scene", "cave", "-o", "cave.iol"]
    assert "10 x 16" in run(*command, status=1).stderr
    assert not Path("cave.iol").exists()
    assert "warning: dropped: the size 10 x 16" in run(*command, "--lossy").stderr
    assert Path("cave.iol").stat().st_size == 65536
