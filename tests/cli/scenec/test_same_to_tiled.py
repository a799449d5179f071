"""What Tiled opens, edkit opens, and what edkit writes means the same to Tiled."""

import base64
import gzip
import json
import re
import struct
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import CORPUS, needs_corpus, pixels, run
from PIL import Image
from tiled_tools import needs_tiled, rasterize, save_with_tiled

SHEET = '<tileset firstgid="1" name="s" tilewidth="4" tileheight="4"><image source="{}"/></tileset>'
PLAIN = SHEET.format("sheet.png")
COLLECTION = """<tileset firstgid="20" name="c" tilewidth="1" tileheight="1">
 <tile id="0"><image source="sheet.png"/></tile></tileset>"""
PACKED = base64.b64encode(gzip.compress(struct.pack("<4I", 1, 2, 3, 4))).decode()


def layer(attributes="", data='encoding="csv">1,2,3,4'):
    return f'<layer id="1" name="a" width="2" height="2" {attributes}><data {data}</data></layer>'


def objects(body, attributes=""):
    return f'<objectgroup id="2" name="b" {attributes}>{body}</objectgroup>'


def picture(attributes):
    return f'<imagelayer id="1" name="p" {attributes}><image source="sheet.png"/></imagelayer>'


def tmx(body):
    size = 'width="2" height="2" tilewidth="4" tileheight="4"'
    return f'<map orientation="orthogonal" {size} nextobjectid="9" nextlayerid="9">\n{body}</map>'


def tmj(kind, **members):
    sheet = {"firstgid": 1.0, "name": "s", "tilewidth": 4.0, "tileheight": 4.0}
    size = {"width": 2.0, "height": 2.0, "tilewidth": 4.0, "tileheight": 4.0}
    usual = {"type": kind, "id": 1.0, "name": "a", "opacity": 1.0, "visible": True}
    return json.dumps(
        {
            "orientation": "orthogonal",
            **size,
            "tilesets": [{**sheet, "image": "sheet.png"}],
            "layers": [{**usual, **members}],
        }
    )


def json_cells(cells=(1, 2, 3, 4), **members):
    return tmj("tilelayer", width=2.0, height=2.0, data=cells, **members)


BOOLS = "".join(
    f'<property name="p{number}" type="bool" value="{value}"/>'
    for number, value in enumerate(["True", "FALSE", "1", "0", "yes", ""])
)
SIZELESS = '<object id="1" gid="2" x="0" y="4"/><object id="2" gid="3" x="4" y="8" height="2"/>'
WHOLE = [{"name": "n", "type": "int", "value": 3.0}, {"name": "b", "type": "bool", "value": 1}]

ODD_MAPS = {
    "image-layer-place.tmx": tmx(picture('x="3" y="2"')),
    "image-layer-place-and-offset.tmx": tmx(picture('x="3" y="2" offsetx="0" offsety="0"')),
    "image-layer-place.json": tmj("imagelayer", image="sheet.png", x=3, y=2),
    "image-layer-offset.json": tmj("imagelayer", image="sheet.png", offsety=2),
    "sizeless-objects.tmx": tmx(PLAIN + objects(SIZELESS)),
    "sizeless-in-collection.tmx": tmx(COLLECTION + objects('<object id="1" gid="20" y="8"/>')),
    "bools.tmx": tmx(f"<properties>{BOOLS}</properties>{PLAIN}{layer()}"),
    "word-flags.tmx": tmx(PLAIN + layer('visible="false" locked="true"')),
    "other-number-flags.tmx": tmx(PLAIN + layer('visible="2" locked="-1"')),
    "word-flags.json": json_cells(visible="True", locked="false"),
    "repeated-key.json": json_cells().replace('"name": "a"', '"name": "z", "name": "a"'),
    "fractions.json": json_cells([1.0, 2.0, 3.0, 4.0], properties=WHOLE),
    "signed-gid.json": json_cells([1, 2, 3, 4 - 2**31]),
    "short-colour.tmx": tmx(PLAIN + layer('tintcolor="#f0f"')),
    "gzip-as-zlib.tmx": tmx(PLAIN + layer(data=f'encoding="base64" compression="zlib">{PACKED}')),
    "image-without-ending.tmx": tmx(SHEET.format("sheet") + layer()),
    "image-url.tmx": tmx(SHEET.format("@FOLDER@/sh%65et.png") + layer()),
}


@pytest.fixture(autouse=True)
def sheet(in_scratch_folder):
    colours = bytes(byte for i in range(64) for byte in (i * 4, 255 - i * 3, i % 8 * 32))
    Image.frombytes("RGB", (8, 8), colours).save("sheet.png")


def comparable(part):
    """Leaves out what Tiled 1.8 itself reads in only one of its syntaxes."""
    part.pop("repeatx", None)
    part.pop("repeaty", None)
    part.get("objectgroup", {}).pop("id", None)
    # It knows no lists, and takes one in TMX for an empty string.
    return {**part, "type": "string", "value": ""} if part.get("type") == "QVariantList" else part


def as_tiled_reads(map_file):
    exported = Path(f"{Path(map_file).name}.tiled.json")
    save_with_tiled(map_file, exported)
    return json.loads(exported.read_text(), object_hook=comparable)


def warnings(*arguments, tool="stm2png"):
    done = run(tool, *arguments, "--diagnostics", "json")
    return [(found["severity"], found["id"]) for found in done.diagnostics]


@needs_tiled
@pytest.mark.parametrize("name", ODD_MAPS)
def test_an_odd_map_is_drawn_and_converted_as_by_tiled(name):
    Path(name).write_text(ODD_MAPS[name].replace("@FOLDER@", Path.cwd().as_uri()))
    expected, meaning = pixels(rasterize(name)), as_tiled_reads(name)
    run("stm2png", name, "-o", "out.png")
    assert pixels("out.png") == expected
    for output in "out.tmx", "out.tmj":
        run("scenec", name, "-o", output)
        assert run("scenec", "--diff", name, output).stdout == ""
        assert as_tiled_reads(output) == meaning


def test_a_word_for_a_flag_is_reported_only_if_tiled_reads_the_opposite():
    Path("same.tmx").write_text(tmx(PLAIN + layer('visible="True" locked="false"')))
    Path("other.tmx").write_text(tmx(PLAIN + layer('visible="false"')))
    assert warnings("same.tmx", "-o", "same.png") == []
    assert warnings("other.tmx", "-o", "other.png") == [("warning", "tiled-value")]


@pytest.mark.parametrize("value", ["nan", "-nan", "NaN", "inf"])
def test_an_object_that_is_nowhere_is_not_drawn(value):
    lost = f'<object id="1" x="{value}" y="4"/><object id="2" gid="4" x="0" y="{value}"/>'
    Path("odd.tmx").write_text(tmx(PLAIN + layer() + objects(lost)))
    assert warnings("odd.tmx", "-o", "out.png") == [("warning", "tiled-value")] * 2
    assert pixels("out.png") == pixels("sheet.png")
    run("scenec", "odd.tmx", "-o", "out.tmj")
    assert json.loads(Path("out.tmj").read_text())["layers"][1]["objects"][0]["x"] == 0


@pytest.mark.parametrize("source", [":/automap-tiles.tsx", "qrc:/a.tsx", "ext:marks.tsx"])
def test_a_tileset_inside_tiled_is_no_missing_file(source):
    tilesets = f'{PLAIN}<tileset firstgid="9" source="{source}"/>'
    Path("map.tmx").write_text(tmx(tilesets + layer()))
    assert warnings("map.tmx", "-o", "out.png") == []
    assert pixels("out.png") == pixels("sheet.png")
    run("scenec", "map.tmx", "--check")
    run("scenec", "map.tmx", "-o", "sub/out.tmj")
    assert json.loads(Path("sub/out.tmj").read_text())["tilesets"][1]["source"] == source

    Path("map.tmx").write_text(tmx(tilesets + layer(data='encoding="csv">1,2,3,9')))
    assert warnings("map.tmx", "-o", "out.png") == [("note", "tiled-unsupported")]


@pytest.mark.parametrize("image", ["../Sheet.PNG", "..\\SHEET"])
def test_names_in_the_wrong_case_work_with_a_warning(image):
    Path("art").mkdir()
    Path("art/set.tsx").write_text(SHEET.format(image))
    Path("art/rock.tx").write_text('<template><object name="rock"/></template>')
    layers = layer() + objects('<object template="Art/Rock.tx"/>' * 2)
    Path("map.tmx").write_text(tmx('<tileset firstgid="1" source="ART/Set.tsx"/>' + layers))
    assert warnings("map.tmx", "-o", "out.png") == [("warning", "case-mismatch")] * 3
    assert pixels("out.png") == pixels("sheet.png")
    run("scenec", "map.tmx", "-o", "out.tmj")
    names = re.findall(r'"(art/.*?)"', Path("out.tmj").read_text())
    assert names == ["art/set.tsx", "art/rock.tx", "art/rock.tx"]


def is_map(file):
    if file.suffix == ".json":
        return '"layers"' in file.read_text()
    return file.suffix in {".tmx", ".tmj"}


def corpus_maps():
    folders = [CORPUS / name for name in ["tiled", "tiled-more", "games"]]
    maps = sorted(file for folder in folders for file in folder.rglob("*") if is_map(file))
    return [pytest.param(file, id=str(file.relative_to(CORPUS))) for file in maps]


@needs_corpus
@needs_tiled
@pytest.mark.parametrize("source", corpus_maps())
def test_a_real_map_means_the_same_in_both_syntaxes(source):
    run("scenec", source, "-o", "out.tmj", "--allow-missing")
    run("scenec", "out.tmj", "-o", "back.tmx", "--allow-missing")
    with ThreadPoolExecutor() as pool:
        original, as_json, back = pool.map(as_tiled_reads, [source, "out.tmj", "back.tmx"])
    assert as_json == original
    assert back == original
