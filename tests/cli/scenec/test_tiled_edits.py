"""What a user changes in Tiled arrives in the scene."""

import json
import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import copy_sample, run
from PIL import Image

VILLAGE = "data/scenes/village.scn.f"
TABLE = Path("data/bitmaps/tilesets/village.tad")


@pytest.fixture
def village(in_scratch_folder):
    copy_sample()
    return ElementTree.fromstring(run("scenec", VILLAGE, "--format", "tmx").stdout)


def bring_back(tiled_map, *options):
    ElementTree.ElementTree(tiled_map).write("edited.tmx")
    run("scenec", "edited.tmx", "-o", VILLAGE, *options)
    return json.loads(run("scenec", VILLAGE).stdout)


@pytest.mark.parametrize("target", [["-o", VILLAGE], ["--out-dir", ".", "--format", "scn.f"]])
def test_what_the_author_wrote_survives_the_trip(in_scratch_folder, target):
    copy_sample()
    objects = Path("data/scenes/village.obj.f")
    script = "\\ By day.\n" + Path(VILLAGE).read_text() + ": dusk ( -- ) lamps on ;\n"
    Path(VILLAGE).write_text(script)
    listed = (
        "prefab: [swan] like: [duck]\n"
        "instance: [swan] at: {} 188 \\ leads\n"
        "    :step paddle ;\n"
        "instance: [lamp] 3 16 * p x!\n"
    )
    objects.write_text(listed.format(100))
    prefabs = Path("prefabs.f").read_text()
    tiled_map = ElementTree.fromstring(run("scenec", VILLAGE, "--format", "tmx").stdout)
    for x in 120, 90:
        tiled_map.find("objectgroup/object").set("x", str(x))
        ElementTree.ElementTree(tiled_map).write("edited.tmx")
        run("scenec", "edited.tmx", *target)
        assert objects.read_text() == listed.format(x)
        assert Path(VILLAGE).read_text() == script
    assert Path("prefabs.f").read_text() == prefabs


def test_a_script_keeps_its_text_when_a_new_class_brings_a_new_sheet(village):
    objects = Path("data/scenes/village.obj.f")
    objects.write_text("\\ mine\n" + objects.read_text())
    Image.new("RGB", (32, 32)).save("frog.png")
    sheet = '<tileset firstgid="900" tilewidth="16" tileheight="16"><image source="frog.png"/>'
    place = list(village).index(village.find("layer"))
    village.insert(place, ElementTree.XML(sheet + "</tileset>"))
    for gid in 900, 903:
        frog = f'<object id="{gid}" type="[frog]" gid="{gid}" y="16" width="16" height="16"/>'
        village.find("objectgroup").append(ElementTree.XML(frog))
    frog = bring_back(village)["objects"][-1]
    assert (frog["prefab"], frog["rect"]) == ("[frog]", [16, 16, 16, 16])
    assert objects.read_text().startswith("\\ mine\n")


def test_layers_that_change_places_change_numbers(village):
    ground, props = village.findall("layer")
    village.remove(props)
    village.insert(list(village).index(ground), props)
    layers = [(each["index"], Path(each["map"]).stem) for each in bring_back(village)["layers"]]
    assert layers == [(0, "village-props"), (1, "village-ground")]


def test_a_point_with_a_prefabs_class_places_the_prefab(village):
    point = '<object id="60" type="[bat]" x="40" y="8"><point/></object>'
    village.find("objectgroup").append(ElementTree.fromstring(point))
    bat = bring_back(village)["objects"][-1]
    assert (bat["prefab"], bat["x"], bat["y"], bat["bitmap"]) == ("[bat]", 40, 8, "bat.png")


def test_an_object_that_hides_its_prefabs_picture_comes_back_so(village):
    Path("data/scenes/village.obj.f").write_text("instance: [bat] 127 bmp#!")
    run("scenec", VILLAGE, "-o", "hidden.tmj")
    assert run("scenec", "--diff", VILLAGE, "hidden.tmj").stdout == ""


def test_the_last_attributes_can_be_cleared(village):
    tileset = village.find("tileset")
    for tile in tileset.findall("tile"):
        tileset.remove(tile)
    bring_back(village)
    assert not any(TABLE.read_bytes())


def test_a_tileset_of_the_users_own_can_change_the_table_beside_its_sheet(village):
    for owner in village, village.find("tileset"):
        owner.remove(owner.find("properties"))
    tile = village.find("tileset/tile")
    tile.find("properties/property").set("value", "9")
    bring_back(village, "--force")
    assert struct.unpack_from("<I", TABLE.read_bytes(), 4 * int(tile.get("id"))) == (9,)
