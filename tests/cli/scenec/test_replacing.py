"""scenec replaces what it wrote earlier, and keeps what a person has worked on."""

import shutil
from pathlib import Path

import pytest
from harness import copy_sample, pixels, run
from small_maps import append, edit, set_cell
from tiled_tools import needs_tiled, save_with_tiled

CAVE = "game/data/scenes/cave.scn.f"
OBJECTS = "game/data/scenes/cave.obj.f"


@pytest.fixture(autouse=True)
def game(in_scratch_folder):
    copy_sample("game")


def assert_kept_until_forced(file, *command):
    before = Path(file).read_bytes()
    assert "[overwrite]" in run("scenec", *command, status=1).stderr
    assert Path(file).read_bytes() == before
    run("scenec", *command, "--force")
    assert Path(file).read_bytes() != before


@pytest.mark.parametrize("ending", ["tmx", "tmj", "iol", "scn.f"])
def test_a_build_runs_again_after_its_scene_changed(ending):
    run("scenec", CAVE, "-o", f"build/cave.{ending}")
    edit(OBJECTS, "at: 84 52", "at: 80 50")
    run("scenec", CAVE, "-o", f"build/cave.{ending}")
    run("scenec", CAVE, "-o", f"fresh/cave.{ending}")
    run("scenec", "--diff", f"build/cave.{ending}", f"fresh/cave.{ending}")


def test_a_script_that_is_built_again_has_the_bytes_of_a_fresh_one():
    run("scenec", CAVE, "-o", "build/cave.scn.f")
    edit(OBJECTS, "id: 3 custom", "id: 3 1 flip! custom")
    for folder in "build", "fresh":
        run("scenec", CAVE, "-o", f"{folder}/cave.scn.f")
    for name in "cave.scn.f", "cave.obj.f":
        assert Path("build", name).read_bytes() == Path("fresh", name).read_bytes()


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_a_build_runs_again_after_its_map_changed(ending):
    command = ["scenec", "game/maps/island.tmx", "--out-dir", "web", "--format", ending]
    run(*command)
    edit("game/maps/island.tmx", "<map ", '<map backgroundcolor="#123456" ')
    run(*command)
    assert "#123456" in Path(f"web/island.{ending}").read_text()


@needs_tiled
@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_a_map_that_tiled_saved_is_kept(ending):
    run("scenec", CAVE, "-o", "first.tmx")
    save_with_tiled("first.tmx", f"cave.{ending}")
    assert_kept_until_forced(f"cave.{ending}", CAVE, "-o", f"cave.{ending}")


def test_an_edited_number_keeps_a_map():
    run("scenec", CAVE, "-o", "cave.tmx")
    edit("cave.tmx", "264", "265")
    assert_kept_until_forced("cave.tmx", CAVE, "-o", "cave.tmx")


def test_editor_tests_are_not_taken_for_a_compiled_scene():
    assert_kept_until_forced("game/editor-tests.yaml", CAVE, "-o", "game/editor-tests.yaml")


def test_a_tiled_map_in_json_is_not_taken_for_a_compiled_scene():
    run("scenec", "game/maps/island.tmx", "-o", "island.tmj")
    shutil.move("island.tmj", "island.json")
    assert_kept_until_forced("island.json", CAVE, "-o", "island.json")


def test_a_comment_keeps_a_list_and_outlasts_force():
    script = "build/cave.obj.f"
    run("scenec", CAVE, "-o", "build/cave.scn.f")
    append(script, "\\ mind the bats")
    edit(OBJECTS, "at: 84 52", "at: 80 50")
    assert_kept_until_forced(script, CAVE, "-o", "build/cave.scn.f")
    assert "mind the bats" in Path(script).read_text()


@pytest.mark.parametrize(
    "script, old, new",
    [("build/cave.scn.f", " s.w!", "0 s.w!"), ("build/cave.obj.f", "at: 84 52", "at: 85 52")],
)
def test_an_edited_number_keeps_a_script(script, old, new):
    run("scenec", CAVE, "-o", "build/cave.scn.f")
    edit(script, old, new)
    assert_kept_until_forced(script, CAVE, "-o", "build/cave.scn.f")


def test_other_line_ends_and_a_deleted_list_are_no_edit():
    run("scenec", CAVE, "-o", "build/cave.scn.f")
    scene = Path("build/cave.scn.f")
    scene.write_bytes(scene.read_bytes().replace(b"\n", b"\r\n"))
    Path("build/cave.obj.f").unlink()
    edit(OBJECTS, "at: 84 52", "at: 80 50")
    run("scenec", CAVE, "-o", scene)
    run("scenec", "--diff", CAVE, scene)


def test_a_map_is_converted_again_after_it_changed():
    command = ["scenec", "game/maps/island.tmx", "--lossy", "-o", "build/island.scn.f"]
    run(*command)
    edit("game/maps/island.tmx", "61,62", "62,61")
    run(*command)
    run("stm2png", "game/maps/island.tmx", "-o", "map.png")
    run("stm2png", "build/island.scn.f", "-o", "scene.png")
    assert pixels("map.png") == pixels("scene.png")


def test_a_map_that_comes_with_a_script_is_kept():
    run("scenec", CAVE, "-o", "build/cave.scn.f")
    set_cell("build/data/levels/cave-props.stm", 0, 0, 9)
    assert_kept_until_forced("build/data/levels/cave-props.stm", CAVE, "-o", "build/cave.scn.f")


def test_a_list_that_the_old_editor_saved_is_kept():
    level = "game/data/levels/level.iol"
    run("scenec", "game", "--scene", "village", "-o", level)
    Path(level).write_bytes(b"\1" + Path(level).read_bytes()[1:])
    assert_kept_until_forced(level, CAVE, "-o", level)


@pytest.mark.parametrize("ending", ["json", "tmx", "iol", "scn.f"])
def test_two_scenes_of_one_name_are_an_error_even_if_they_are_equal(ending):
    twin = shutil.copy(CAVE, "game/data/scenes/twin.scn.f")
    done = run("scenec", CAVE, twin, "--out-dir", "build", "--format", ending, status=1)
    assert "[output-clash]" in done.stderr
    assert not Path("build").exists()
