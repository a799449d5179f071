"""scenec --merge: what it writes, its conflicts, real merges, and Git as its caller."""

import csv
import json
import os
import re
import struct
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from harness import CORPUS, ROOT, TOOLS, WINDOWS, copy_sample, needs_corpus, run
from map_facts import facts
from tiled_tools import needs_tiled, save_with_tiled

MERGES = CORPUS / "merges"
needs_native = pytest.mark.skipif(WINDOWS, reason="Git cannot start a Windows program")

MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" \
nextlayerid="5" nextobjectid="3">
 <tileset firstgid="1" name="grass" tilewidth="16" tileheight="16" tilecount="16" columns="4">
  <image source="grass.png" width="64" height="64"/>
 </tileset>
 <tileset firstgid="17" source="rock.tsx"/>
 <layer id="1" name="ground" width="4" height="3">
  <data encoding="csv">
1,2,3,4,
5,6,7,8,
9,10,11,12
</data>
 </layer>
 <!-- a comment -->
 <objectgroup id="2" name="things">
  <object id='1'   name='bat' x='16.0' y='16'/>
  <object id="2" name="door" x="32" y="0">
   <properties>
    <property name="to" value="cave"/>
   </properties>
  </object>
 </objectgroup>
 <group id="3" name="far"/>
 <group id="4" name="near"/>
</map>
"""
BAT = "  <object id='1'   name='bat' x='16.0' y='16'/>\n"
TO = '    <property name="to" value="cave"/>\n'
ROCK = ' <tileset firstgid="17" source="rock.tsx"/>\n'
FAR = ' <group id="3" name="far"/>\n'
NEAR = ' <group id="4" name="near"/>\n'
END = " </objectgroup>\n"
THINGS = re.search(" <objectgroup.*" + END, MAP, re.S)[0]
CELLS = "1,2,3,4,\n5,6,7,8,\n9,10,11,12"

TILESET = """<tileset name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2">
 <image source="t.png" width="16" height="16"/>
 <tile id="1">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="100"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="w" type="corner" tile="-1">
   <wangcolor name="sand" color="#ff0000" tile="-1" probability="1"/>
   <wangcolor name="sea" color="#00ff00" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
"""
SAND = '   <wangcolor name="sand" color="#ff0000" tile="-1" probability="1"/>\n'


def changed(text, edits):
    for old, new in edits.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def merge_texts(base, ours, theirs, status=0):
    """The result, which replaces ours, and the run."""
    for name, text in {"base": base, "ours": ours, "theirs": theirs}.items():
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    done = run("scenec", "--merge", "base", "ours", "theirs", "-o", "ours", status=status)
    result = Path("ours").read_bytes()
    return (result if isinstance(ours, bytes) else result.decode()), done


def merge(ours, theirs, status=0, base=MAP):
    return merge_texts(base, changed(base, ours), changed(base, theirs), status)


def markers(text):
    layer = ET.fromstring(text).find("objectgroup[@name='MERGE CONFLICTS']")
    return [
        {**each.attrib, **{field.get("name"): field.get("value") for field in each[0]}}
        for each in layer
    ]


APART = {
    "cells of one row": ({"5,6,": "5,1,"}, {"7,8,": "7,2147483665,"}),
    "fields of one object": ({"'bat'": "'owl'"}, {"y='16'": "y='20' rotation=\"90\""}),
    "quotes": ({"5,6,": "5,1,"}, {"'bat'": "'&lt;it&apos;s &amp; &quot;so&quot;&gt;'"}),
    "a value of two lines": ({"'bat'": "'owl'"}, {' value="cave"/>': ">a &amp;\n b</property>"}),
    "a deleted object": ({'"cave"': '"hill"'}, {BAT: ""}),
    "a first child": ({"'bat'": "'owl'"}, {FAR: FAR[:-3] + ">\n  <imagelayer/>\n </group>\n"}),
    "a comment before a deleted layer": ({"5,6,": "5,1,"}, {THINGS: ""}),
    "a renamed layer": ({'"ground"': '"floor"'}, {"5,6,": "5,1,"}),
    "an order": ({"'bat'": "'owl'"}, {FAR + NEAR: NEAR + FAR}),
    "a shape": ({'"cave"': '"hill"'}, {"  </object>": "   <text>a\nb</text>\n  </object>"}),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("case", APART)
def test_the_result_is_our_text_with_their_edits(case, line_end):
    ours, theirs = APART[case]
    our_text = "\ufeff" + changed(MAP, ours).replace("\n", line_end)
    result, _ = merge_texts(MAP, our_text, changed(MAP, theirs))
    assert result == "\ufeff" + changed(changed(MAP, ours), theirs).replace("\n", line_end)


def test_a_new_spelling_is_no_change():
    theirs = {'"1.8"': '"1.10"', "x='16.0'": "x='16' visible='1' type=''", FAR: FAR + "\n"}
    assert merge({BAT: ""}, theirs)[0] == changed(MAP, {BAT: ""})


def test_latin_1_stays_latin_1():
    base = changed(MAP, {"UTF-8": "ISO-8859-1", "bat": "bête"})
    ours, theirs = {"5,6,": "5,1,"}, {"door": "entrée &#9731;"}
    texts = [changed(base, edits).encode("latin-1") for edits in [{}, ours, theirs, ours | theirs]]
    assert merge_texts(*texts[:3])[0] == texts[3]


def test_one_side_deletes_the_last_property_and_the_other_adds_one():
    new = '    <property name="key" value="red"/>\n'
    result, _ = merge({f"   <properties>\n{TO}   </properties>\n": ""}, {TO: new + TO})
    assert result == changed(MAP, {TO: new})


def test_an_id_that_both_took_is_given_anew_with_its_references():
    def adding(name):
        link = f'    <property name="{name}" type="object" value="3"/>\n'
        added = f'  <object id="3" name="{name}" x="0" y="0"/>\n'
        return {'nextobjectid="3"': 'nextobjectid="4"', END: added + END, TO: link + TO}

    root = ET.fromstring(merge(adding("key"), adding("lock"))[0])
    ids = {each.get("name"): each.get("id") for each in root.iter("object")}
    assert ids == {"bat": "1", "door": "2", "key": "3", "lock": "4"}
    assert [each.get("value") for each in root.iter("property")] == ["3", "4", "cave"]
    assert root.get("nextobjectid") == "5"


def test_objects_without_ids_are_known_by_their_neighbours():
    def coins(*items):
        lines = "".join(f'<object type="coin" x="{x}" y="0"{more}/>' for x, more in items)
        return changed(MAP, {BAT: lines + BAT})

    ours = coins((1, ""), (9, ""), (3, ""), (8, ""))
    theirs = coins((1, ""), (2, ""), (3, ""), (4, ' rotation="5"'))
    result, _ = merge_texts(coins((1, ""), (2, ""), (3, ""), (4, "")), ours, theirs)
    assert result == coins((1, ""), (9, ""), (3, ""), (8, ' rotation="5"'))


def test_a_conflict_keeps_ours_and_marks_theirs():
    ours = {"5,6,7,": "5,1,1,", '"cave"': '"hill"'}
    result, done = merge(ours, {"5,6,7,": "5,17,2147483650,", "cave": "sea", "9,": "3,"}, status=1)
    counters = {'"5" nextobjectid="3"': '"6" nextobjectid="5"'}
    assert result.split(' <objectgroup color="#ff00ff"')[0] + "</map>\n" == changed(
        MAP, {**ours, "9,": "3,", **counters}
    )
    keys = ["x", "y", "width", "ours", "theirs"]
    found = [[each[key] for key in keys] for each in markers(result)]
    assert found == [
        ["16", "16", "32", "grass:0 grass:0", "rock:0 grass:1h"],
        ["32", "0", "16", "'hill'", "'sea'"],
    ]
    assert "columns 1 to 2, row 1 of layer 'ground': base has grass:5 grass:6;" in done.stderr
    assert re.search("ours:19:6: .*'door'.*'cave'; ours has 'hill'; theirs has 'sea'", done.stderr)


LINK = '    <property name="foe" type="object" value="1"/>\n'
CLASHES = {
    "changed and deleted": ({BAT: ""}, {"'bat'": "'owl'"}),
    "a reference to a deleted object": ({BAT: ""}, {TO: LINK + TO}),
    "a tile of a deleted tileset": ({ROCK: ""}, {"5,6,": "5,18,"}),
    "a wider sheet": ({'width="64"': 'width="80"', "5,6,": "6,7,"}, {"1,2,": "9,2,"}),
    "two shapes": ({"  </object>": "<ellipse/></object>"}, {"  </object>": "<point/></object>"}),
    "a type and a value": ({'value="cave"': 'type="file" value="cave"'}, {"cave": "sea"}),
    "a deleted group": ({FAR: ""}, {FAR: FAR[:-3] + "><imagelayer/></group>"}),
    "two orders": (
        {FAR + NEAR: NEAR + FAR},
        {NEAR: "", " <layer ": NEAR + " <layer "},
    ),
}


@pytest.mark.parametrize("is_swapped", [False, True])
@pytest.mark.parametrize("case", CLASHES)
def test_what_cannot_both_hold_is_a_conflict(case, is_swapped):
    sides = CLASHES[case][::-1] if is_swapped else CLASHES[case]
    result, _ = merge(*sides, status=1)
    assert len(markers(result)) == 1
    assert "rock.tsx" in result


GROWN = {
    '"orthogonal" width="4" height="3"': '"orthogonal" width="6" height="3"',
    '"ground" width="4"': '"ground" width="6"',
    CELLS: "0,0,1,2,3,4,\n0,0,5,6,7,8,\n0,0,9,10,11,12",
    "x='16.0'": "x='48'",
    'x="32"': 'x="64"',
}
CROPPED = {
    '"orthogonal" width="4" height="3"': '"orthogonal" width="4" height="2"',
    '"ground" width="4" height="3"': '"ground" width="4" height="2"',
    ",\n9,10,11,12": "",
}
REDRAWN = {**GROWN, CELLS: ",".join(["16"] * 18), "x='16.0'": "x='1'", 'x="32"': 'x="2"'}


@pytest.mark.parametrize("is_swapped", [False, True])
def test_changes_move_along_with_a_resize(is_swapped):
    edits = {"5,6,": "5,1,", END: '  <object name="new" x="1.1" y="2"/>\n' + END}
    result, _ = merge(*([GROWN, edits] if is_swapped else [edits, GROWN]))
    assert result == changed(changed(MAP, GROWN), edits).replace('"1.1"', '"33.1"')


def test_one_side_changes_the_width_and_the_other_the_height():
    result, _ = merge(GROWN, CROPPED)
    assert "\n0,0,1,2,3,4,\n0,0,5,6,7,8\n<" in result
    assert result.count('width="6" height="2"') == 2


def test_changes_move_along_with_all_that_the_map_holds():
    def map_of(left, painted):
        rows = [([0] * left + [*range(20 * y, 20 * y + 12)] + [0] * 4)[:16] for y in range(1, 13)]
        rows[5][5 + left] = 1 if painted else rows[5][5 + left]
        cells = ",\n".join(",".join(map(str, row)) for row in rows)
        text = MAP.replace('width="4" height="3"', 'width="16" height="12"')
        return changed(text, {CELLS: cells})

    assert merge_texts(map_of(0, False), map_of(3, False), map_of(0, True))[0] == map_of(3, True)


def nested(inner, outer):
    return changed(MAP, {FAR + NEAR: outer[:-3] + f">{inner}</group>"})


def old_json(value):
    return json.dumps({"tilewidth": 8, "tileheight": 8, "properties": {"key": value}})


# Only a tileset that has an image needs a tile size.
IMAGE = '  <image source="grass.png" width="64" height="64"/>\n'
NO_IMAGE = changed(MAP, {IMAGE: ""})
NO_TILE_SIZE = changed(NO_IMAGE, {' tileheight="16" tilecount': " tilecount"})

REFUSED = {
    "an invalid sum": (NO_IMAGE, NO_TILE_SIZE, MAP, "with both changes, the tileset has no"),
    "cut": (MAP, changed(MAP, CROPPED), changed(MAP, {"9,": "1,"}), "cut that place"),
    "redrawn": (MAP, changed(MAP, REDRAWN), changed(MAP, {"9,": "1,"}), "does not show where"),
    "groups in each other": (MAP, nested(FAR, NEAR), nested(NEAR, FAR), "moved it into"),
    "added twice": ("", MAP, changed(MAP, {BAT: ""}), "both sides added"),
    "cut short": (MAP, MAP, MAP[:-20], "tiled-syntax"),
    "a cell too few": (changed(MAP, {"9,": ""}), MAP, MAP, "tiled-data"),
    "old JSON": (old_json("a"), old_json("a") + "\n", old_json("b"), "Tiled 1.2 or later"),
    "another kind": (MAP, MAP, TILESET, "not of one kind"),
    "no map": ("<a/>", "<a/>", "<b/>", "not a Tiled map"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_or_placed_leaves_ours_untouched(case):
    base, ours, theirs, message = REFUSED[case]
    result, done = merge_texts(base, ours, theirs, status=1)
    assert result == ours
    assert message in done.stderr


def test_a_file_that_both_added_alike_is_no_conflict():
    assert merge_texts("", MAP, changed(MAP, {"16.0": "16"}))[0] == MAP


def test_a_tileset_merges_tile_by_tile():
    def shape(number, y):
        return f'   <object id="{number}" x="0" y="{y}" width="2" height="2"/>\n'

    def wang_tile(number):
        return f'   <wangtile tileid="{number}" wangid="0,2,0,2,0,2,0,2"/>\n'

    def tile(number):
        return f' <tile id="{number}" type="wall"/>\n'

    group, wang, sets = "  </objectgroup>\n", "  </wangset>\n", " <wangsets>"
    ours = {group: shape(2, 5) + group, wang: wang_tile(3) + wang, sets: tile(3) + sets}
    theirs = {group: shape(2, 6) + group, wang: wang_tile(2) + wang, sets: tile(2) + sets}
    root = ET.fromstring(merge(ours, theirs, base=TILESET)[0])
    assert [each.get("id") for each in root.iter("tile")] == ["1", "2", "3"]
    assert [each.get("tileid") for each in root.iter("wangtile")] == ["1", "2", "3"]
    shapes = {each.get("id"): each.get("y") for each in root.iter("object")}
    assert shapes == {"1": "0", "2": "5", "3": "6"}


@pytest.mark.parametrize(
    "ours, theirs",
    [
        ({'"1" duration="100"': '"1" duration="50"'}, {'"2" duration': '"3" duration'}),
        ({SAND: ""}, {"  </wangset>": '<wangtile tileid="0" wangid="0,2,0,2,0,2,0,2"/></wangset>'}),
    ],
)
def test_a_conflict_in_a_tileset_is_marked_by_a_property(ours, theirs):
    result, _ = merge(ours, theirs, status=1, base=TILESET)
    unmarked = re.sub(r" <properties>.*</properties>\n", "", result, flags=re.S)
    assert unmarked == changed(TILESET, ours)
    assert ET.fromstring(result).find("properties/property").get("name") == "edkit:conflict"


TEMPLATE = """<?xml version="1.0" encoding="UTF-8"?>
<template>
 <tileset firstgid="1" source="things.tsx"/>
 <object name="chest" gid="3" width="16" height="16">
  <properties>
   <property name="gold" type="int" value="5"/>
  </properties>
 </object>
</template>
"""
JSON_TEMPLATE = """{ "object":
    {
     "gid":3,
     "height":16,
     "name":"chest",
     "properties":[
            {
             "name":"gold",
             "type":"int",
             "value":5
            }],
     "width":16
    },
 "tileset":
    {
     "firstgid":1,
     "source":"things.tsx"
    },
 "type":"template"
}"""


@pytest.mark.parametrize("base", [TEMPLATE, JSON_TEMPLATE], ids=["tx", "tj"])
def test_a_template_merges_field_by_field(base):
    ours, theirs = {"chest": "box"}, {"3": "4", "5": "7"}
    assert merge(ours, theirs, base=base)[0] == changed(base, ours | theirs)


@pytest.mark.parametrize("base", [TEMPLATE, JSON_TEMPLATE], ids=["tx", "tj"])
def test_a_template_takes_their_tile_with_its_tileset(base):
    ours, theirs = {"chest": "box"}, {"things": "props", "3": "2"}
    assert merge(ours, theirs, base=base)[0] == changed(base, ours | theirs)


@pytest.mark.parametrize("is_swapped", [False, True])
def test_a_template_cannot_take_a_tile_of_the_tileset_that_the_other_side_replaced(is_swapped):
    sides = [{"things": "props"}, {"3": "2"}][:: -1 if is_swapped else 1]
    result, done = merge(*sides, status=1, base=TEMPLATE)
    assert result == changed(TEMPLATE, sides[0]) and "another tileset" in done.stderr


def test_a_conflict_in_a_template_is_marked_on_its_object():
    mark = {"name": "edkit:conflict", "value": "property 'gold' of object 'chest' of the template"}
    mark["value"] += ": theirs has 7 (int)"
    found = ET.fromstring(merge({"5": "6"}, {"5": "7"}, 1, TEMPLATE)[0]).findall("object/*/*")
    assert [found[0].get("value"), found[1].attrib] == ["6", mark]
    found = json.loads(merge({"5": "6"}, {"5": "7"}, 1, JSON_TEMPLATE)[0])["object"]["properties"]
    assert [found[0]["value"], found[1]] == [6, {**mark, "type": "string"}]


def stm(*rows):
    words = [word for row in rows for word in row]
    return b"STMP" + struct.pack(f"<2H{len(words)}I", len(rows[0]), len(rows), *words)


def test_stm_layers_merge_cell_by_cell():
    empty, flipped = 0xFFFFFFFF, 0x02000007
    base, ours = stm([0, 1, 2], [3, 4, 5]), stm([0, flipped, 2], [3, 4, empty])
    theirs = stm([empty, 0, 1, 2], [empty, 9, 4, 5])
    assert merge_texts(base, ours, theirs)[0] == stm([empty, 0, flipped, 2], [empty, 9, 4, empty])
    result, done = merge_texts(base, ours, stm([8, 1, 2], [3, 4, 6]), status=1)
    assert result == stm([8, flipped, 2], [3, 4, empty])
    assert "base has 5; ours has empty; theirs has 6" in done.stderr


SHORE_OURS = {'tileheight="16" infinite': 'tileheight="16" backgroundcolor="#102030" infinite'}
NEW_LAYERS = """<layer id="5" name="new" width="10" height="9">
<data encoding="csv">{}</data></layer>
<objectgroup id="6" name="more"><object id="3" name="&quot;e" x="1" y="2"><properties>
<property name="hp" type="int" value="3"/></properties><polygon points="0,0 4,4 0,8"/></object>
</objectgroup></map>""".format(",".join(["1", "0"] * 45))


def shore_versions():
    copy_sample("lantern")
    os.chdir("lantern/maps")
    base = Path("shore.tmx").read_text()
    theirs = re.sub(r'(csv">\s*)\d+', r"\g<1>7", base, count=1).replace("</map>", NEW_LAYERS)
    theirs = changed(theirs, {'"5" nextobjectid="3"': '"7" nextobjectid="4"'})
    return base, changed(base, SHORE_OURS), theirs, changed(theirs, SHORE_OURS)


@needs_tiled
@pytest.mark.parametrize("layout", ["tiled", "indented", "minified"])
def test_json_keeps_its_layout(layout):
    texts = []
    for text in shore_versions():
        Path("version.tmx").write_text(text)
        save_with_tiled("version.tmx", "version.tmj")
        text = Path("version.tmj").read_text()
        style = {"indent": 2} if layout == "indented" else {"separators": (",", ":")}
        texts.append(text if layout == "tiled" else json.dumps(json.loads(text), **style))
    result, _ = merge_texts(*texts[:3])
    assert json.loads(result) == json.loads(texts[3])
    # Tiled's versions differ in how they break an array of cells into lines.
    between_cells = re.compile(r"(?<=[\d,[])\s+(?=[\d\]])")
    assert between_cells.sub("", result) == between_cells.sub("", texts[3])


@needs_tiled
@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_tiled_opens_a_conflict_and_check_fails_until_it_is_settled(ending):
    base, ours, theirs, _ = shore_versions()
    theirs = changed(theirs, {" infinite": ' backgroundcolor="#ffffff" infinite'})
    for name, text in {"base": base, "ours": ours, "theirs": theirs}.items():
        Path("version.tmx").write_text(text)
        save_with_tiled("version.tmx", f"{name}.{ending}")
    inputs = [f"{name}.{ending}" for name in ["base", "ours", "theirs"]]
    run("scenec", "--merge", *inputs, "-o", f"out.{ending}", status=1)
    assert "[merge-marker]" in run("scenec", "--check", f"out.{ending}", status=1).stderr
    save_with_tiled(f"out.{ending}", "opened.tmx")
    opened = Path("opened.tmx").read_text()
    assert [each["theirs"] for each in markers(opened)] == ["#ffffff"]
    settled = re.sub(r'<objectgroup color="#ff00ff".*</objectgroup>', "", opened, flags=re.S)
    Path("opened.tmx").write_text(settled)
    run("scenec", "--check", "opened.tmx")


def git(*arguments, status=0):
    environment = {"PATH": f"{TOOLS}:{os.environ['PATH']}", "GIT_CONFIG_NOSYSTEM": "1"}
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = ["git", *identity, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout


def branch_out(ours, theirs):
    """A repository that is set up as the manual says, with the branches main and other."""
    page = (ROOT / "man/edkit-merge.7.scd").read_text()
    git("init", "--quiet", "--initial-branch=main")
    git("config", *re.search(r"^git config (\S+) '(.*)'", page, re.M).groups())
    Path(".gitattributes").write_text("".join(re.findall(r"^\*\.\w+ merge=.*\n", page, re.M)))
    Path("maps").mkdir()
    for start, edits in [([], {}), (["-b", "other"], theirs), (["main"], ours)]:
        if start:
            git("checkout", *start)
        Path("maps/a map.tmx").write_text(changed(MAP, edits))
        git("add", "--all")
        git("commit", "--message=edit")


@needs_native
@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_git_merges_through_the_driver(command):
    ours, theirs = APART["cells of one row"]
    branch_out(ours, theirs)
    git(command, "other")
    assert Path("maps/a map.tmx").read_text() == changed(MAP, ours | theirs)
    assert git("status", "--porcelain", "--ignored") == ""


@needs_native
@pytest.mark.parametrize("command, marked", [("merge", "'sea'"), ("rebase", "'hill'")])
def test_git_stops_at_a_conflict(command, marked):
    branch_out({"cave": "hill"}, {"cave": "sea"})
    git(command, "other", status=1)
    assert git("status", "--porcelain", "--ignored") == 'UU "maps/a map.tmx"\n'
    assert [each["theirs"] for each in markers(Path("maps/a map.tmx").read_text())] == [marked]


@needs_corpus
def test_real_merges():
    finished = 0
    for case in csv.DictReader((MERGES / "cases.tsv").read_text().splitlines(), delimiter="\t"):
        folder = MERGES / case["case"]
        inputs = [folder / f"{name}.tmx" for name in ["base", "ours", "theirs"]]
        result = Path(case["case"] + ".tmx")
        is_known = (folder / "merged.tmx").exists()
        done = run("scenec", "--merge", *inputs, "-o", result, status=0 if is_known else None)
        assert done.status == 0 or "[merge-conflict]" in done.stderr, case
        assert not is_known or facts(result) == facts(folder / "merged.tmx"), case
        finished += case["git"] == "conflict" and done.status == 0
    assert finished >= 58
