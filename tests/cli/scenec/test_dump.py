"""scenec --dump"""

import os
import shutil
import subprocess
from pathlib import Path

from harness import SAMPLE, TOOLS, run
from small_maps import EMPTY, tile_layer, write_iol, write_stm, write_tmx


def dump(*arguments):
    return run("scenec", "--dump", *arguments).stdout.splitlines()


def test_an_stm_file_keeps_its_flip_bytes_unless_told_how_to_read_them():
    write_stm("map.stm", [1, 0x01000002], [EMPTY, 0x57575757])
    assert dump("map.stm") == [
        "map",
        "  size: 2 x 2",
        "layer 0",
        "  row 0: 1 2/0001",
        "  row 1: . 22359/5757",
    ]
    assert "  row 0: 1 2v" in dump("map.stm", "--flips", "promotion")


def test_a_binary_list_has_its_numbers():
    write_iol("level.iol", None, (32, -48, 4, 7))
    assert dump("level.iol") == [
        "object list",
        "object 4",
        "  id: 4",
        "  position: 32, -48",
        "  prefab: 7",
        "  rectangle: 16 x 16 at 16, 0",
        "  slot: 5",
    ]


def test_a_map_needs_neither_its_folder_nor_its_name():
    shutil.copy(SAMPLE / "maps" / "island.tmx", "XXXXXX_copy.tmx")
    alone = dump("XXXXXX_copy.tmx", "--depfile", "read.d")
    assert alone == dump(SAMPLE / "maps" / "island.tmx")
    assert ".tsx" not in Path("read.d").read_text()


def test_text_from_the_map_cannot_break_a_line_or_reach_the_terminal():
    write_tmx("map.tmx", tile_layer("1,5,0,0,0,0", name="a&#10;&#27;[2J"))
    assert dump("map.tmx")[-4:-1] == [
        "layer 'a\\x0A\\x1B[2J'",
        "  name: 'a\\x0A\\x1B[2J'",
        "  row 0: 0 stone:0 .",
    ]


def test_git_shows_the_change_of_a_binary_map():
    def git(*arguments):
        environment = {"PATH": f"{TOOLS}:{os.environ['PATH']}", "GIT_CONFIG_NOSYSTEM": "1"}
        return subprocess.check_output(["git", *arguments], env=environment, text=True)

    git("init", "--quiet", "--initial-branch=main")
    git("config", "diff.edkit.textconv", "scenec --dump")
    Path(".gitattributes").write_text("*.stm diff=edkit\n")
    write_stm("map.stm", [1, 2], [3, 4])
    git("add", "map.stm")
    write_stm("map.stm", [1, 2], [3, 9])
    assert git("diff").endswith("   row 0: 1 2\n-  row 1: 3 4\n+  row 1: 3 9\n")


def test_an_instance_shows_an_override_that_is_tileds_default():
    write_tmx("map.tmx", '<objectgroup><object template="t.tx" x="0" rotation="0"/></objectgroup>')
    assert dump("map.tmx")[-2:] == ["  rotation: 0", "  template: 't.tx'"]


def test_a_world_lists_its_maps():
    text = "\n".join(dump(SAMPLE / "maps/coast.world"))
    assert all(word in text for word in ["reef", "island", "shore", "-96"])
