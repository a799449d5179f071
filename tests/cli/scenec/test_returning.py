"""A map returns from Tiled, and is merged with what has changed in the project meanwhile."""

import json
import random
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import run
from PIL import Image
from small_maps import append, contents, edit, put, set_cell, write_stm
from tiled_tools import needs_tiled, save_with_tiled

SCRIPT, OBJECTS = Path("game/data/scenes/bog.scn.f"), Path("game/data/scenes/bog.obj.f")
BOG = """\\ The bog.
16 constant tile
scene: bog
    4 tile * s.w!  3 tile * s.h!
    \\ far layer
    0 s.layer [[
        1 4 p/  1 4 p/  parallax   \\ slow
        tileset: floor.png 16 16
        z" a.stm" l.zstm!
    ]]
    2 1 - s.layer [[ tileset: floor.png 16 16  z" b.stm" l.zstm!  ( painted by hand ) ]]
;scene
: croak  ." ribbit" ;"""
LIST = """\\ the boss frog
instance: [frog] at: 0 0 id: 1   \\ must be id 1
    custom: 7 128
instance: [pot] at: 16 16 id: 2
instance: [pot]  tile 2 * p x!  tile p y!  id: 3
instance: [frog] at: 48 32   ( no id )
"""


@pytest.fixture(autouse=True)
def game(in_scratch_folder):
    put("game/prefabs.f", "prefab: [frog] sprite: frog.png 16 16 0\nprefab: [pot] like: [frog]\n")
    put(SCRIPT, BOG)
    put(OBJECTS, LIST)
    Path("game/data/bitmaps").mkdir()
    for name in "floor", "frog":
        Image.new("RGB", (64, 16)).save(f"game/data/bitmaps/{name}.png")
    write_stm(SCRIPT.with_name("a.stm"), [0, 1, 2, 3], [1, 1, 1, 1], [2, 3, 2, 0])
    write_stm(SCRIPT.with_name("b.stm"), [3] * 4, [2] * 4, [0] * 4)
    export()


def export(name="m.tmx"):
    run("scenec", SCRIPT, "-o", name)


def bring_back(name="m.tmx", *options, status=0):
    return run("scenec", name, "-o", SCRIPT, *options, status=status).stderr


def refused(name="m.tmx", *options):
    before = contents("game")
    said = bring_back(name, *options, status=1)
    assert contents("game") == before
    return said


@contextmanager
def in_tiled(name="m.tmx"):
    tree = ElementTree.parse(name)
    yield tree.getroot()
    tree.write(name)


def change(object_id, file="m.tmx", **attributes):
    with in_tiled(file) as tiled_map:
        for key, value in attributes.items():
            tiled_map.find(f".//object[@id='{object_id}']").set(key, str(value))


def add_object(text, name="m.tmx"):
    with in_tiled(name) as tiled_map:
        tiled_map.find("objectgroup").append(ElementTree.XML(text))


def add_pot(object_id, x, name="m.tmx"):
    add_object(f'<object id="{object_id}" type="pot" x="{x}" y="0"><point/></object>', name)


def objects():
    return json.loads(run("scenec", SCRIPT).stdout)["objects"]


def places():
    return {each["id"]: each["x"] for each in objects()}


def change_by_hand():
    append(OBJECTS, "instance: [frog] at: 8 8 id: 9")
    edit(OBJECTS, "custom: 7 ", "custom: 70 ")
    edit(SCRIPT, "1 4 p/  1 4 p/", "1 8 p/  1 8 p/")
    edit(SCRIPT, ";scene", '2 s.layer [[ tileset: floor.png 16 16 z" a.stm" l.zstm! ]] ;scene')
    set_cell(SCRIPT.with_name("b.stm"), 0, 0, 1)


@pytest.mark.parametrize("meanwhile", [lambda: None, change_by_hand])
@pytest.mark.parametrize("options", [[], ["--force"]])
def test_an_untouched_map_changes_no_byte(meanwhile, options):
    meanwhile()
    before = contents(".")
    bring_back("m.tmx", *options)
    assert contents(".") == before


def test_changes_on_both_sides_survive():
    change_by_hand()
    script, listed = SCRIPT.read_text(), OBJECTS.read_text()
    change(1, x=5)
    edit("m.tmx", "1,1,1,1\n", "1,1,1,4\n")
    assert "the project keeps changes" in bring_back()
    assert (SCRIPT.read_text(), OBJECTS.read_text()) == (script, listed.replace("at: 0", "at: 5"))
    cells = SCRIPT.with_name("b.stm").read_bytes()[8::4]
    assert cells == bytes([1, 3, 3, 3, 2, 2, 2, 2, 0, 0, 0, 3])


def test_a_map_returns_again_and_again_and_is_never_changed():
    for x in 40, 16, 40, 7, 16:
        change(2, x=x)
        saved = Path("m.tmx").read_bytes()
        assert bring_back() == ""
        assert OBJECTS.read_text() == LIST.replace("at: 16", f"at: {x}")
        assert Path("m.tmx").read_bytes() == saved


def test_a_second_map_keeps_the_changes_of_the_first():
    shutil.copy("m.tmx", "bob.tmx")
    change(2, x=32)
    add_pot(5, 100)
    change(4, "bob.tmx", x=40)
    add_pot(5, 200, "bob.tmx")
    for name in "m.tmx", "bob.tmx", "m.tmx", "bob.tmx":
        bring_back(name)
    assert places() == {1: 0, 2: 32, 3: 32, 4: 40, 5: 100, 6: 200}
    change(5, "bob.tmx", x=201)
    bring_back("bob.tmx")
    assert places() == {1: 0, 2: 32, 3: 32, 4: 40, 5: 100, 6: 201}


def test_an_object_is_known_after_its_place_has_given_it_another_id():
    OBJECTS.write_text("instance: [pot] at: 1 1 id: 20\n" + LIST)
    change(4, x=40)
    bring_back()
    assert places() == {20: 1, 1: 0, 2: 16, 3: 32, 5: 40}


def test_two_objects_swap_their_places():
    change(2, x=32)
    change(3, x=16)
    bring_back()
    assert [(each["id"], each["x"]) for each in objects()] == [(1, 0), (2, 32), (3, 16), (4, 48)]


@pytest.mark.parametrize("options", [[], ["--force"]])
def test_a_conflict_writes_nothing_and_names_the_three_values(options):
    edit(OBJECTS, "at: 16", "at: 17")
    change(2, x=18)
    change(1, x=1)
    said = refused("m.tmx", *options)
    assert all(part in said for part in ["[changed-twice]", "object 2", "16", "17", "18"])
    edit(OBJECTS, "at: 17", "at: 18")
    bring_back()
    assert places()[1] == 1


def test_deleting_what_the_project_changed_is_a_conflict():
    edit(OBJECTS, "custom: 7", "custom: 8")
    with in_tiled() as tiled_map:
        tiled_map.find("objectgroup").remove(tiled_map.find("objectgroup/object"))
    assert "[changed-twice]" in refused()


def test_the_map_of_another_scene_is_refused():
    put(SCRIPT.with_name("shed.scn.f"), "scene: shed 16 s.w! 16 s.h! ;scene")
    run("scenec", SCRIPT.with_name("shed.scn.f"), "-o", "shed.tmx")
    bring_back()
    said = refused("shed.tmx")
    assert "[overwrite]" in said and "'shed'" in said and "'bog'" in said


@pytest.mark.parametrize("base", [None, "", "9 AAAA", "99999999999 A"])
def test_a_map_with_an_unknown_base_needs_force(base):
    with in_tiled() as tiled_map:
        note = tiled_map.find("properties/property[@name='edkit:base']")
        tiled_map.find("properties").remove(note) if base is None else note.set("value", base)
    change(2, x=40)
    assert "[unknown-base]" in refused()
    bring_back("m.tmx", "--force")
    assert OBJECTS.read_text() == LIST.replace("at: 16", "at: 40")


def test_the_checksums_of_an_older_map_are_passed_over():
    checksum = '<property name="edkit:checksum" value="0b0f404a"/>'
    edit("m.tmx", '<property name="edkit:map"', checksum + '<property name="edkit:map"')
    edit("m.tmx", "slots 0", "slots 0&#10;checksum 00000000")
    assert run("scenec", "--diff", SCRIPT, "m.tmx").stdout == ""


def test_the_seal_of_an_older_script_goes_with_the_first_change():
    append(SCRIPT, "\n\\ edkit replaces this file until edited: ff9f0374")
    bring_back()
    assert "ff9f0374" in SCRIPT.read_text()
    edit("m.tmx", 'parallaxx="0.25"', 'parallaxx="0.5"')
    bring_back()
    assert "ff9f0374" not in SCRIPT.read_text()


def test_a_renamed_map_goes_on_from_its_last_return():
    change(1, x=1)
    change(2, x=40)
    bring_back()
    Path("m.tmx").rename("n.tmx")
    for x in 16, 50:
        change(2, "n.tmx", x=x)
        bring_back("n.tmx")
        assert places()[2] == x


def test_a_map_that_may_be_a_renamed_one_is_refused():
    shutil.copy("m.tmx", "n.tmx")
    change(2, x=40)
    bring_back()
    Path("m.tmx").unlink()
    assert "cannot tell whether this map is '../m.tmx'" in refused("n.tmx")


@needs_tiled
def test_a_map_that_tiled_saved_in_another_format_goes_on_from_its_last_return():
    change(2, x=40)
    bring_back()
    change(2, x=16)
    save_with_tiled("m.tmx", "m.json")
    assert bring_back("m.json") == ""
    assert OBJECTS.read_text() == LIST


def test_colleagues_export_under_one_name_and_keep_each_others_changes():
    def git(*words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *identity, *words], check=True, capture_output=True)

    export("game/m.tmx")
    shutil.copy("game/m.tmx", "bobs.tmx")
    change(2, "game/m.tmx", x=40)
    bring_back("game/m.tmx")
    git("init", "game")
    git("-C", "game", "add", ".")
    git("-C", "game", "commit", "-m", "Move a pot")
    Path("game").rename("anns")
    git("clone", "anns", "game")
    change(1, "game/m.tmx", x=1)
    bring_back("game/m.tmx")
    assert places() == {1: 1, 2: 40, 3: 32, 4: 48}

    git("-C", "game", "clean", "-dfx")
    shutil.copy("bobs.tmx", "game/m.tmx")
    change(4, "game/m.tmx", x=4)
    bring_back("game/m.tmx")
    assert places() == {1: 1, 2: 40, 3: 32, 4: 4}


@pytest.mark.parametrize("key, value", [("visible", "0"), ("locked", "1"), ("opacity", "0.3")])
def test_hiding_locking_and_dimming_change_nothing(key, value):
    with in_tiled() as tiled_map:
        for layer in [*tiled_map.iter("layer"), *tiled_map.iter("objectgroup")]:
            layer.set(key, value)
    change(2, visible=0)
    before = contents("game")
    assert bring_back("m.tmx", "--lossy") == ""
    assert contents("game") == before


def test_layers_that_change_places_change_only_their_numbers():
    with in_tiled() as tiled_map:
        far, near = tiled_map.findall("layer")
        tiled_map.remove(near)
        tiled_map.insert(list(tiled_map).index(far), near)
    bring_back()
    assert SCRIPT.read_text() == BOG.replace("0 s.l", "1 s.l").replace("2 1 - s.l", "0 s.l")


def test_a_new_layer_goes_beside_the_others_and_can_be_painted_again():
    with in_tiled() as tiled_map:
        cells = '<data encoding="csv">2,0,0,0,0,0,0,0,0,0,0,0</data>'
        layer = ElementTree.XML(f'<layer id="9" name="top" width="4" height="3">{cells}</layer>')
        tiled_map.insert(len(tiled_map) - 1, layer)
    bring_back()
    assert 'z" bog-top.stm" l.zstm!' in SCRIPT.read_text()
    edit("m.tmx", ">2,0", ">3,0")
    assert bring_back() == ""
    assert SCRIPT.with_name("bog-top.stm").read_bytes()[8] == 2


def test_a_layer_with_a_built_sheet_can_be_painted_again():
    for old, new in ("1,1,1,1\n", "1,1,1,536870914\n"), ("4,4,4,4", "2,4,4,4"):
        edit("m.tmx", old, new)
        assert bring_back() == ""
        for source, picture in (SCRIPT, "scene.png"), ("m.tmx", "map.png"):
            run("stm2png", source, "-o", picture)
        assert Image.open("scene.png").convert("RGBA") == Image.open("map.png").convert("RGBA")


def test_a_class_gets_brackets_and_finds_its_prefab_either_way():
    append("game/prefabs.f", "prefab: bare")
    prefabs = Path("game/prefabs.f").read_text()
    for object_id, name in enumerate(["[bare]", "pot", "drop", "char"], 1):
        change(object_id, type=name)
    for _ in range(2):
        bring_back()
        assert [each["prefab"] for each in objects()] == ["bare", "[pot]", "[drop]", "[char_]"]
    added = Path("game/prefabs.f").read_text().removeprefix(prefabs)
    assert [line.split()[1] for line in added.splitlines()] == ["[drop]", "[char_]"]


def test_names_and_properties_stay_in_the_objects_line():
    properties = [
        {"name": "hp", "type": "int", "value": "5"},
        {"name": "key: (a)", "type": "object", "value": "1"},
        {"name": "name", "type": "string", "value": 'say ")" 100%\nü'},
        {"name": "team", "type": "string", "propertytype": "Team", "value": "red"},
    ]
    with in_tiled() as tiled_map:
        pot = tiled_map.find(".//object[@id='2']")
        pot.set("name", "Old Bob")
        listed = ElementTree.SubElement(pot, "properties")
        listed.extend(ElementTree.Element("property", each) for each in properties)
    assert bring_back() == ""
    assert 'id: 2 ( tiled: name="Old Bob" int:hp="5" ' in OBJECTS.read_text()

    run("scenec", SCRIPT, "-o", "game/bog.json")
    for source in SCRIPT, "game/bog.json":
        run("scenec", source, "-o", "again.tmx")
        pot = ElementTree.parse("again.tmx").find(".//object[@id='2']")
        assert pot.get("name") == "Old Bob"
        assert [each.attrib for each in pot.iter("property")] == properties

    edit(OBJECTS, 'hp="5"', 'hp="6"')
    change(2, name="Al")
    bring_back()
    assert '( tiled: name="Al" int:hp="6" ' in OBJECTS.read_text()
    assert OBJECTS.read_text().count("tiled:") == 1


@pytest.mark.parametrize("seed", range(3))
def test_random_moves_on_both_sides_all_arrive(seed):
    """Tiled moves objects sideways, and the script moves them up and down."""
    dice = random.Random(seed)
    wanted = {number: [0, 0] for number in range(1, 6)}

    def write_list():
        lines = (f"instance: [pot] at: {x} {y} id: {key}\n" for key, (x, y) in wanted.items())
        OBJECTS.write_text("".join(lines))

    write_list()
    export()
    for _ in range(6):
        dice.choice([*wanted.values()])[1] = dice.randrange(3)
        write_list()
        for key in dice.sample([*wanted], 2):
            wanted[key][0] = dice.randrange(3)
            change(key, x=wanted[key][0])
        bring_back()
        assert {each["id"]: [each["x"], each["y"]] for each in objects()} == wanted


def test_a_resize_in_tiled_takes_the_projects_changes_along():
    append(OBJECTS, "instance: [frog] at: 8 8 id: 9")
    set_cell(SCRIPT.with_name("a.stm"), 1, 1, 3)
    with in_tiled() as tiled_map:
        for each in tiled_map, *tiled_map.iter("layer"):
            each.set("width", "5")
        for data in tiled_map.iter("data"):
            data.text = "".join(f"0,{row}\n" for row in data.text.split())
        for each in tiled_map.iter("object"):
            each.set("x", str(int(each.get("x")) + 16))
    bring_back()
    assert places() == {1: 16, 2: 32, 3: 48, 4: 64, 9: 24}
    assert SCRIPT.with_name("a.stm").read_bytes()[28:48:4] == bytes([255, 1, 3, 1, 1])


def test_a_copy_of_the_scene_shares_maps_with_bytes_that_the_engine_ignores():
    set_cell(SCRIPT.with_name("a.stm"), 1, 0, 0x10001)
    before = SCRIPT.with_name("a.stm").read_bytes()
    run("scenec", "m.tmx", "-o", SCRIPT.with_name("copy.scn.f"))
    assert SCRIPT.with_name("a.stm").read_bytes() == before
