"""Writing a scene into a project leaves the scenes that are there as they were."""

import shutil
import subprocess
from pathlib import Path

import pytest
from harness import SAMPLE, TOOLS, copy_sample, run
from small_maps import append, edit

CAVE = "game/data/scenes/cave.scn.f"
NEW = "other/data/scenes/new.scn.f"


@pytest.fixture(autouse=True)
def projects(in_scratch_folder):
    copy_sample("game")
    copy_sample("other")
    edit(CAVE, "scene: cave", 'scene: grotto z" cave.obj.f" s.zobj!')
    append("game/prefabs.f", "prefab: [new] sprite: bat.png 16 16 1")
    append("game/data/scenes/cave.obj.f", "instance: [new]")


@pytest.mark.parametrize("own, clash", [("prefab: [NEW]", "name"), ("7 prefab: seven", "number")])
def test_a_prefab_that_a_scene_there_defines_is_not_added(own, clash):
    append("other/data/scenes/village.obj.f", own)
    assert f"has its own with that {clash}" in run("scenec", CAVE, "-o", NEW, status=1).stderr
    assert not Path(NEW).exists()


@pytest.mark.parametrize("end, status", [(r"( a \ b ) \\ notes", 1), (r"( never \\ here )", 0)])
def test_prefabs_are_not_added_to_a_comment(end, status):
    append("other/prefabs.f", end)
    run("scenec", CAVE, "-o", NEW, status=status)
    assert Path(NEW).exists() == (status == 0)


def test_a_name_that_is_taken_gets_a_warning_and_another_list():
    edit(CAVE, "grotto", "Village")
    assert "has a scene 'village' already" in run("scenec", CAVE, "-o", NEW).stderr
    assert 'z" new.obj.f" s.zobj!' in Path(NEW).read_text()


def test_a_bitmap_that_nothing_shows_is_told_of():
    edit(CAVE, ";scene", "2 s.layer [[ tileset: tilesets/village.png 8 8 ]] ;scene")
    assert "'tilesets/village.png', which nothing" in run("scenec", CAVE, "-o", NEW).stderr


def write_indexed_project(*sheets):
    """Its prefab has no bitmap, so it shows the sheet that each scene loads into slot 0."""
    for script in [*Path("game").rglob("*.f")]:
        script.unlink()
    shutil.rmtree("game/maps")
    Path("game/scripts.f").write_text("0 prefab: block 16 ix! ;prefab")
    Path("game/scenes.f").write_text(
        "".join(
            f'{index} scene: {sheet} 0 s.layer [[ z" data/levels/cave-ground.stm" l.zstm!'
            f' z" data/bitmaps/tilesets/{sheet}.png" l.zbmp! ]] ;scene\n'
            for index, sheet in enumerate(sheets)
        )
    )


def test_a_migrated_prefab_keeps_the_sheet_that_all_scenes_give_it():
    write_indexed_project("cave")
    run("scenec", "game", "--out-dir", "new", "--format", "scn.f")
    assert "prefab: [block] sprite: tilesets/cave.png 16 16 1" in Path("new/prefabs.f").read_text()
    run("scenec", "--diff", "game", "new")


def test_scenes_that_give_a_prefab_other_sheets_move_together_or_one_by_one():
    write_indexed_project("cave", "village")
    done = run("scenec", "game", "--out-dir", "new", "--format", "scn.f")
    assert "the bitmap of prefab 'block', which differs" in done.stderr
    for name in "cave", "village":
        run("scenec", "game", "--scene", name, "-o", f"single/{name}.scn.f")
        loads = f'0 z" data/bitmaps/tilesets/{name}.png" load-bitmap'
        assert loads in Path(f"single/{name}.scn.f").read_text()


def map_with_class(path, name):
    sheet = SAMPLE / "data/bitmaps/bat.png"
    Path(path).write_text(
        '<map width="1" height="1" tilewidth="16" tileheight="16">'
        f'<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="{sheet}"/></tileset>'
        f'<objectgroup><object id="1" type="{name}" gid="1" y="16"/></objectgroup></map>'
    )


def test_runs_that_add_to_one_project_at_once_all_get_their_prefabs_in():
    names = [f"thing{number}" for number in range(8)]
    for name in names:
        map_with_class(f"{name}.tmx", name)
    commands = ([TOOLS / "scenec", f"{n}.tmx", "-o", f"p/data/scenes/{n}.scn.f"] for n in names)
    assert [tool.wait() for tool in list(map(subprocess.Popen, commands))] == [0] * len(names)
    lines = Path("p/prefabs.f").read_text().splitlines()
    assert sorted(line.split()[1] for line in lines) == [f"[{name}]" for name in names]


def test_a_class_that_has_to_be_renamed_is_reported():
    map_with_class("a.tmx", "Old Man")
    said = run("scenec", "a.tmx", "--out-dir", "p", "--format", "scn.f").stderr
    assert "'Old Man' becomes the prefab '[Old-Man]'" in said and "[renamed]" in said
    assert run("scenec", "--diff", "a.tmx", "p").stdout == ""
