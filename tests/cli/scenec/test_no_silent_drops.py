"""Change any one value of a file: the conversion changes, or the manual says that it is left out.

The changed files are converted in one run. A file that is refused counts as a change, since it was
not passed over in silence.
"""

import copy
import functools
import json
import re
import xml.etree.ElementTree as xml
from pathlib import Path

import promotion_files
from harness import CORPUS, ROOT, needs_corpus, run
from ldtk_files import entity, fields, layer, level, tile, tile_layer, tileset, write_project
from PIL import Image

OTHER_WORDS = {
    "Free": "LinearVertical",
    "AutoLayer": "Tiles",
    "NineSlice": "Stretch",
    "Cover": "Stretch",
    "String": "Int",
    "orthogonal": "isometric",
    "right-down": "left-up",
    "index": "topdown",
    "center": "top",
    "grid": "tile",
    "preserve-aspect-fit": "stretch",
    "t.png": "u.png",
}


@functools.cache
def manual(page):
    """The keys that each entry of the page's list names, by the entry's heading."""
    text = (ROOT / f"man/edkit-{page}.5.scd").read_text().replace("\\_", "_")
    section = re.split(r"(?im)^#+ what is left out$", text)[1].split("\n# ")[0]
    entries = re.findall(r"(?m)^(Of .*)\n((?:\t.*\n)+)", section)
    return {heading: set(re.findall(r"\*([\w.]+)\*", body)) for heading, body in entries}


def other_than(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, (int, float)):
        return value + 1 if isinstance(value, int) else value / 2
    if re.fullmatch(r"#?[0-9a-f]{6,8}|[\d., ]+", value):
        return value[:-1] + ("2" if value.endswith("1") else "1")
    return OTHER_WORDS.get(value, value + "x")


def places(tree, path=()):
    """The path of each value in a tree of JSON."""
    if isinstance(tree, (dict, list)):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield from places(tree[key], (*path, key))
    elif tree is not None:
        yield path


def changed(tree, path):
    if not path:
        return other_than(tree)
    tree = copy.copy(tree)
    tree[path[0]] = changed(tree[path[0]], path[1:])
    return tree


def keys_of(path):
    return [key for key in path if isinstance(key, str)]


def convert(inputs, *options):
    """For each input, which is named as in "m007.ldtk", the files that were made of it."""
    run("scenec", *inputs, "--out-dir", "out", "--keep-going", *options, status=None)
    outputs = {Path(each).stem: {} for each in inputs}
    for file in Path("out").rglob("*"):
        owner = re.search(r"m\d{3}", file.as_posix())
        if owner and file.is_file() and not file.name.startswith("."):
            contents = re.sub(rb"m\d{3}", b"", file.read_bytes())
            outputs[owner[0]][file.as_posix().replace(owner[0], "")] = contents
    return list(outputs.values())


def unnoticed(sample, write, *options):
    """The paths of the values whose change makes no difference. `write` returns the input."""
    paths = list(places(sample))
    trees = [sample, sample] + [changed(sample, path) for path in paths]
    inputs = [write(tree, f"m{number:03}") for number, tree in enumerate(trees)]
    expected, again, *outputs = convert(inputs, *options)
    assert expected and again == expected
    assert sum(map(bool, outputs)) > len(outputs) / 2
    return [path for path, output in zip(paths, outputs) if output == expected]


def as_json(ending):
    def write(tree, stem):
        Path(stem + ending).write_text(json.dumps(tree))
        return stem + ending

    return write


def write_sheets():
    sheet = Image.frombytes("L", (24, 24), bytes(at % 251 for at in range(24 * 24)))
    sheet.save("t.png")
    sheet.rotate(90).save("u.png")


def ldtk_sample():
    rect = {"tilesetUid": 1, "x": 1, "y": 1, "w": 4, "h": 4}
    far = {"parallaxFactorX": 0.5, "parallaxFactorY": 0.25, "parallaxScaling": True}
    pivots = {"tilePivotX": 1.0, "tilePivotY": 1.0}

    def instance(name, **more):
        editor = {"levelId": 3, "seed": 5, "optionalRules": [7], "__cWid": 2, "__cHei": 2}
        offsets = {"pxOffsetX": 0, "pxOffsetY": 0, "__pxTotalOffsetX": 1, "__pxTotalOffsetY": 1}
        return {"iid": name, "visible": True, "__opacity": 0.5, **editor, **offsets, **more}

    values = fields(
        ("life", "Int", 3),
        ("tint", "Color", "#ff8000"),
        ("loot", "Array<LocalEnum.Item>", ["Key"]),
        ("goal", "Point", {"cx": 1, "cy": 2}),
        ("icon", "Tile", rect),
        ("exit", "EntityRef", dict(entityIid="e", layerIid="l", levelIid="v", worldIid="w")),
    )
    values["fieldInstances"][0].update(__tile=rect, defUid=9, realEditorValues=[{"id": "V_Int"}])
    look = {"tileRenderMode": "NineSlice", "nineSliceBorders": [1] * 4, "tileOpacity": 0.5}
    look.update(color="#112233", doc="A door", tags=["solid"])
    repeated = {"__grid": [1, 1], "__worldX": 4, "__worldY": 4, "__smartColor": "#112233"}
    door = entity("Door", [4, 4], (6, 6), (1, 1, 4, 4), (0.5, 0.5), look, iid="d", **repeated)
    door.update(values, __tags=["solid"])
    grid = {
        "intGridValues": [{"value": 1, "identifier": "wall", "color": "#ff0000", "groupUid": 4}],
        "intGridValuesGroups": [{"uid": 4, "identifier": "hard"}],
    }
    sheet = {"__tilesetRelPath": "t.png", "overrideTilesetUid": 1}
    layers = [
        layer("Things", "Entities", 8, {"pxOffsetX": 1}, entityInstances=[door], **instance("a")),
        layer("Walls", "IntGrid", 4, grid, **instance("b", intGridCsv=[1, 0, 0, 1])),
        tile_layer(
            "Ground",
            4,
            [tile([0, 0], [1, 1], 1, a=0.5, t=0, d=[3])],
            "AutoLayer",
            definition={**far, **pivots, "doc": "Grass", "autoRuleGroups": [{"name": "edges"}]},
            **instance("c", **sheet),
        ),
    ]
    background = {"bgRelPath": "t.png", "bgPos": "Cover", "bgPivotX": 0.5, "bgPivotY": 0.5}
    background["__bgPos"] = {"topLeftPx": [1, 1], "scale": [1.5, 1.5], "cropRect": [1, 1, 4, 4]}
    place = {"worldX": 8, "worldY": 8, "worldDepth": 1, "__neighbours": [{"dir": "e"}]}
    editor = {"uid": 3, "useAutoIdentifier": False, "bgColor": "#102030", "__smartColor": "#102030"}
    rooms = [
        level("Room", (16, 16), layers, iid="r", **background, **place, **editor),
        level("Hall", (4, 4), [], **fields(("dark", "Bool", True))),
    ]
    tags = {"enumTags": [{"enumValueId": "Solid", "tileIds": [0]}], "tagsSourceEnumUid": 2}
    tags["customData"] = [{"tileId": 1, "data": "hot"}]
    tilesets = [tileset("t.png", (24, 24), 4, padding=1, spacing=1, **tags)]
    write_project("sample", rooms, tilesets, dummyWorldIid="w", defaultGridSize=16)
    return json.loads(Path("sample").read_text())


def is_left_out_of_ldtk(path):
    entries, keys = list(manual("ldtk").values()), keys_of(path)
    if path[:4] == ("levels", 0, "layerInstances", 0) and keys[-1].startswith("__pxTotalOffset"):
        return True  # the manual says that entities have the offset of their layer's definition
    if keys[0] == "levels":
        is_entitys_tile = keys[2:4] == ["entityInstances", "__tile"]
        return bool(entries[4] & set(keys)) and not is_entitys_tile
    if keys[0] != "defs":
        return keys[0] not in entries[0]
    if keys[1:] == ["layers", "identifier"]:  # the manual names that of an IntGrid value
        return True
    return not entries[["tilesets", "layers", "entities"].index(keys[1]) + 1] & set(keys)


def test_ldtk():
    write_sheets()
    silent = unnoticed(ldtk_sample(), as_json(".ldtk"), "--format", "tmx")
    unlisted = [path for path in silent if not is_left_out_of_ldtk(path)]
    assert not unlisted, "\n".join(map(str, unlisted))


@needs_corpus
def test_the_ldtk_sample_has_every_key_of_real_levels():
    def level_keys(project):
        paths = [path for path in places(project) if path[0] == "levels"]
        return {keys_of(path)[-1] for path in paths if not is_left_out_of_ldtk(path)}

    # The sample has its levels inside, and "srcRect" is from before LDtk 1.0.
    known = level_keys(ldtk_sample()) | {"externalRelPath", "srcRect"}
    for file in sorted((CORPUS / "ldtk").rglob("*.ldtk")):
        if file.stat().st_size < 100_000:
            assert level_keys(json.loads(file.read_text("utf-8-sig"))) <= known, file


def test_pro_motion():
    layer_settings = {"caption": "sky", "visible": 1, "transparentColor": 0, "opacity": 100}
    layer_settings.update(blendMode="", parentId="", layerType=0, locked=0, id="{1}")
    sample = {
        "settings": {"width": 3, "height": 2, "pixelWidth": 1, "zoomLevel": 2},
        "layer": {**layer_settings, "effects.count": 0},
        "cells": [[0, 0, 0], [1, 0, 0]],
        "indices": [0, 1, 2, 1, 0, 2] * 2,
        "palette": [10, 20, 30, 40, 50, 60, 70, 80, 90, 1, 2, 3],
        "codes": [0, 0, 1, 2, 0, 3],
    }

    def write(tree, stem):
        tiles = Image.frombytes("P", (6, 2), bytes(tree["indices"]))
        tiles.putpalette(tree["palette"])
        layers = [{**tree["layer"], "frames": [[list(map(tuple, tree["cells"]))]]}]
        codes = {"~pmotion.tls": bytes(tree["codes"])}
        promotion_files.write_project(f"{stem}.pmp", tiles, layers, None, codes, **tree["settings"])
        return f"{stem}.pmp"

    carried = set().union(*manual("promotion").values())
    silent = unnoticed(sample, write, "--format", "tmx")
    assert [each for each in silent if each[0] not in ("settings", "layer")] == []
    assert [each for each in silent if each[1] in carried] == []


TMX = """<map version="1.10" tiledversion="1.12.0" class="Room" orientation="orthogonal"
 renderorder="right-down" width="2" height="1" tilewidth="8" tileheight="8" infinite="0"
 parallaxoriginx="3" backgroundcolor="#102030" nextlayerid="6" nextobjectid="5" mine="own">
<editorsettings><chunksize width="8" height="8"/>
 <export target="a.lua" format="lua"/></editorsettings>
<properties><property name="n" type="int" value="3"/><property name="f" type="file" value="t.png"/>
 <property name="c" type="class" propertytype="Lock">
  <properties><property name="key" type="color" value="#ff102030"/></properties></property>
 <property name="l" type="list"><item type="float" value="1.5"/></property></properties>
<tileset firstgid="1" name="t" class="Art" tilewidth="8" tileheight="8" spacing="1" margin="1"
 tilecount="4" columns="2" objectalignment="center" tilerendersize="grid"
 fillmode="preserve-aspect-fit"><tileoffset x="1" y="2"/><transformations hflip="1" rotate="1"/>
 <grid orientation="orthogonal" width="8" height="8"/>
 <image source="t.png" trans="ff00f0" width="24" height="24"/>
 <tile id="1" type="Wall" probability="0.5"><objectgroup><object id="1" x="1" y="1"/></objectgroup>
  <animation><frame tileid="2" duration="50"/></animation></tile>
 <wangsets><wangset name="w" type="corner" tile="2"><wangcolor name="c" color="#ff0000" tile="2"
  probability="2"/><wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>
<group id="1" name="g" opacity="0.5" offsetx="2" tintcolor="#808080" locked="1">
 <layer id="2" name="l" width="2" height="1" visible="0" parallaxx="2" mode="add">
  <data encoding="csv">1,2</data></layer></group>
<imagelayer id="3" name="i" offsetx="1" offsety="2" repeatx="1"><image source="t.png"/></imagelayer>
<objectgroup id="4" name="o" color="#102030" draworder="index">
 <object id="1" name="a" type="Door" gid="2" x="1" y="2" width="8" height="8" rotation="5"/>
 <object id="2" x="1" y="2" opacity="0.5"><polygon points="0,0 4,4"/></object>
 <object id="3" x="1" y="2"><text fontfamily="serif" pixelsize="9" bold="1">Hi</text></object>
</objectgroup></map>"""


def test_tmx():
    def tree_of(element):
        text = (element.text or "").strip() or None
        return {element.tag: [element.attrib, text, [tree_of(child) for child in element]]}

    def element_of(tree):
        [(tag, (attributes, text, children))] = tree.items()
        element = xml.Element(tag, attributes)
        element.text = text
        element.extend(map(element_of, children))
        return element

    def write(tree, stem):
        # A flag that is 1 becomes 2, which is true as well.
        text = xml.tostring(element_of(tree), "unicode")
        text = re.sub(r'(locked|flip|rotate|repeatx|bold)="2"', r'\1="0"', text)
        Path(f"{stem}.tmx").write_text(text)
        return f"{stem}.tmx"

    assert unnoticed(tree_of(xml.fromstring(TMX)), write, "--format", "tmj") == []


def test_tiled_json():
    Path("sample.tmx").write_text(TMX)
    run("scenec", "sample.tmx", "-o", "sample.tmj")
    sample = json.loads(Path("sample.tmj").read_text())
    # The key "objectgroup" already says what the layer of a tile's shapes is.
    silent = unnoticed(sample, as_json(".tmj"), "--format", "tmx")
    assert [path[-2:] for path in silent] == [("objectgroup", "type")]


def test_a_tiled_world():
    for name in ["a.tmx", "a.tmxx"]:
        Path(name).write_text('<map width="1" height="1" tilewidth="8" tileheight="8"/>')
    sample = {
        "maps": [{"fileName": "a.tmx", "x": 1, "y": 2, "width": 8, "height": 8}],
        "properties": [{"name": "music", "type": "file", "value": "calm.ogg"}],
        "onlyShowAdjacentMaps": True,
        "gridWidth": 8,
        "mine": {"own": [1]},
    }
    assert unnoticed(sample, as_json(".world"), "--format", "tmj") == []


def test_a_tiled_project():
    member = {"name": "hp", "type": "int", "value": 7}
    kind = {"id": 1, "name": "Door", "type": "class", "color": "#102030", "drawFill": True}
    sample = {
        "propertyTypes": [{**kind, "useAs": ["object"], "members": [member]}],
        "objectTypesFile": "../types.json",
        "extensionsPath": "extensions",
        "commands": [{"name": "run"}],
    }
    Path("types.json").write_text(json.dumps([{"name": "Key", "properties": [member]}]))

    def write(tree, stem):
        Path(stem).mkdir()
        Path(stem, "p.tiled-project").write_text(json.dumps(tree))
        objects = '<objectgroup><object type="Door"/><object type="Key"/></objectgroup>'
        grid = 'width="1" height="1" tilewidth="8" tileheight="8"'
        Path(stem, f"{stem}.tmx").write_text(f"<map {grid}>{objects}</map>")
        return f"{stem}/{stem}.tmx"

    carried = manual("tiled")["Of a project"]
    silent = unnoticed(sample, write, "--format", "tmj", "--embed")
    assert [path for path in silent if path[0] != "commands" and carried & set(path)] == []
