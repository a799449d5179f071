"""An indexed project comes back from Tiled as it left: in its own words, with its binary lists."""

import struct
from pathlib import Path

import pytest
from harness import run
from PIL import Image
from small_maps import contents, edit, put, write_iol, write_stm

LIST = Path("game/data/levels/bog.iol")
SCENES = """0 scene: bog
    64{0} s.w! 48{0} s.h!
    0 s.layer [[
        1 l.bmp#!
        z" data/levels/a.stm" l.zstm!
    ]]
;scene
1 scene: fen 16{0} s.w! 16{0} s.h! ;scene
"""


@pytest.fixture(params=["float", "fixed"], autouse=True)
def floats(request, in_scratch_folder):
    floats = request.param == "float"
    loads = '5 z" data/bitmaps/a frog.png" load-bitmap\n1 z" data/floor.png" load-bitmap'
    put("game/data.f", loads)
    put("game/scripts.f", "0 prefab: frog 5 bmp#! 16 ix! ;prefab")
    put("game/scenes.f", SCENES.format("e" * floats))
    for folder in "bitmaps", "levels":
        Path("game/data", folder).mkdir(parents=True)
    for name in "bitmaps/a frog", "floor":
        Image.new("RGB", (64, 16)).save(f"game/data/{name}.png")
    write_stm("game/data/levels/a.stm", *[[0, 1, 2, 3]] * 3)
    write_iol(LIST, (0.1 if floats else 1, 8, 1, 0), None, (16, 32, 2, 0), floats=floats)
    run("scenec", "game", "--out-dir", "maps", "--format", "tmx")
    return floats


def bring_back(name="bog", status=0):
    return run("scenec", f"maps/{name}.tmx", "-o", "game/scenes.f", status=status).stderr


def number(value, floats):
    return struct.pack("<f", value) if floats else struct.pack("<i", int(value * 65536))


def project():
    return {file: data for file, data in contents("game").items() if ".edkit" not in str(file)}


def add_object(name, attributes):
    point = f'<object id="7" x="24" y="8" {attributes}><point/></object>'
    text = Path(f"maps/{name}.tmx").read_text().replace('index" />', 'index"></objectgroup>')
    Path(f"maps/{name}.tmx").write_text(text.replace("</objectgroup>", point + "</objectgroup>"))


def test_a_move_changes_only_its_own_bytes(floats):
    wanted = project()
    old = 16
    for x in 16, 48, 16, 3.25:
        edit("maps/bog.tmx", f' x="{old}"', f' x="{x}"')
        old = x
        assert bring_back() == ""
        wanted[LIST] = wanted[LIST][:512] + number(x, floats) + wanted[LIST][516:]
        assert project() == wanted


def test_a_first_object_gets_a_list_with_the_numbers_of_the_script(floats):
    add_object("fen", 'type="[frog]" name="Al"')
    assert "names and properties" in bring_back("fen")
    record = number(24, floats) + number(8, floats) + struct.pack("<7i", 16, 0, 0, -1, 5, 7, 0)
    assert LIST.with_name("fen.iol").read_bytes() == record.ljust(65536, b"\0")
    edit("maps/fen.tmx", 'name="Al"', 'name="Bo"')
    bring_back("fen")


def test_a_turned_object_returns_twice():
    edit("maps/bog.tmx", ' x="16"', ' rotation="33" x="1000.37"')
    bring_back()
    edit("maps/bog.tmx", "1000.37", "2000.11")
    assert bring_back() == ""


def test_the_script_is_edited_in_its_own_dialect(floats):
    layer = '<layer name="top" width="4" height="3" parallaxx="0.1"><data encoding="csv">'
    layer += "0," * 11 + "2</data></layer>"
    edit("maps/bog.tmx", "<objectgroup", layer + "<objectgroup")
    edit("maps/fen.tmx", ' width="1"', ' width="2"')
    run("scenec", "maps", "--out-dir", "game", "--format", "scn.f")
    parallax = "0.10001e l.parax!  1e" if floats else "469 4689 p/ l.parax!  1 p"
    added = (
        f"    1 s.layer [[\n        {parallax} l.paray!\n"
        '        1 l.bmp#!  z" data/floor.png" l.zbmp!\n'
        '        z" data/levels/bog-top.stm" l.zstm!\n    ]]\n;scene'
    )
    wanted = SCENES.format("e" * floats).replace(";scene", added, 1).replace("fen 16", "fen 32")
    assert Path("game/scenes.f").read_text() == wanted
    assert not Path("game/prefabs.f").exists() and not Path("game/data/scenes").exists()


def test_a_class_that_has_no_number_is_refused():
    add_object("bog", 'type="toad"')
    before = contents("game")
    assert "add it to scripts.f" in bring_back(status=1)
    assert contents("game") == before


def test_a_list_that_is_written_alone_keeps_its_kind_of_numbers(floats):
    run("scenec", "maps/bog.tmx", "-o", "new.iol")
    run("scenec", "game", "--scene", "bog", "-o", "game/bog.json")
    run("scenec", "game/bog.json", "-o", LIST, "--force")
    for file in LIST, Path("new.iol"):
        assert file.read_bytes()[256:260] == number(16, floats)
