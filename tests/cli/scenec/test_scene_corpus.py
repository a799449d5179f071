"""Each corpus project resolves to the tables in its expected.md, and draws as its pictures."""

import json
import re
import shutil
from pathlib import Path

import pytest
from harness import CORPUS, needs_corpus, pixels, run
from small_maps import contents

pytestmark = needs_corpus
PROJECTS = sorted(file.parent.name for file in CORPUS.glob("scenes/*/expected.md"))


def lenience(project):
    """One project places an undefined prefab on purpose."""
    return ["--allow-missing"] if "--allow-missing" in (project / "expected.md").read_text() else []


def sections(text, level):
    parts = re.split(rf"^{level} (.*)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2]))


def rows(text):
    """The cells of a table, without back quotes and without the decimals in brackets."""
    lines = re.findall(r"^\| (.*) \|$", re.sub(r"`| \([-\d.]+\)", "", text), flags=re.MULTILINE)
    return [line.split(" | ") for line in lines[2:]]


def raw(value):
    return str(round(value * 65536))


def slot_and_name(name, scene):
    slots = {bitmap["name"]: bitmap["slot"] for bitmap in scene["bitmaps"]}
    return f"{slots[name]} {name}" if name else "none"


def field_cells(record, scene):
    transform = "no"
    if "scale" in record:
        transform = f"scale {', '.join(map(raw, record['scale']))}; angle {raw(record['angle'])}"
    custom = ", ".join(f"{offset}: {value}" for offset, value in record.get("custom", {}).items())
    rect = " ".join(map(str, record["rect"]))
    bitmap = slot_and_name(record["bitmap"], scene)
    return [bitmap, rect, str(record["flip"]), transform, custom or "none"]


def bitmap_rows(scene):
    return [
        [str(each["slot"]), each["name"], "explicit" if each.get("explicit") else "automatic"]
        for each in scene["bitmaps"]
        if each["slot"] is not None
    ]


def layer_rows(scene):
    return [
        [
            str(layer["index"]),
            layer["map"],
            f"{layer['columns']} x {layer['rows']}",
            slot_and_name(layer["tileset"], scene),
            "{} x {}".format(*layer["tile"]),
            *map(raw, layer["parallax"]),
            "{}, {}".format(*layer.get("scroll", [0, 0])),
        ]
        for layer in scene["layers"]
    ]


def object_rows(scene):
    numbers = {prefab["name"]: prefab["number"] for prefab in scene["prefabs"]}
    return [
        [str(order), f"{numbers[each['prefab']]} {each['prefab']}", str(each["id"])]
        + [raw(each["x"]), raw(each["y"]), *field_cells(each, scene)]
        for order, each in enumerate(scene["objects"])
    ]


def check_pictures(source, project, *options):
    run("stm2png", source, "--out-dir", "pictures", *options)
    expected = sorted(project.glob("*.expected.png"))
    assert len(expected) == len(list(Path("pictures").glob("*.png")))
    for picture in expected:
        assert pixels(Path("pictures", picture.name.replace(".expected", ""))) == pixels(picture)


@pytest.fixture(params=PROJECTS)
def project(request):
    return CORPUS / "scenes" / request.param


def test_the_shared_tables(project):
    expected = sections((project / "expected.md").read_text(), "##")
    tables = json.loads(run("prefabdump", project, "--format", "json").stdout)
    assert bitmap_rows(tables) == rows(expected["Bitmaps before any scene is read"])
    assert rows(expected["Prefabs"]) == [
        [str(each["number"]), each["name"], *field_cells(each, tables)]
        for each in tables["prefabs"]
    ]


def test_the_scenes(project):
    run("scenec", project, "--out-dir", "out", *lenience(project))
    parts = sections((project / "expected.md").read_text(), "##")
    expected = {title.split("`")[1]: text for title, text in parts.items() if "`" in title}
    assert sorted(file.stem for file in Path("out").glob("*.json")) == sorted(expected)
    for name, text in expected.items():
        scene = json.loads(Path("out", f"{name}.json").read_text())
        assert f"- Index: {scene.get('index', 'none')}\n" in text
        assert f"- Size: {scene['width']} x {scene['height']}\n" in text
        tables = sections(text, "###")
        assert layer_rows(scene) == rows(tables["Layers"])
        assert bitmap_rows(scene) == rows(tables["Bitmaps"])
        assert object_rows(scene) == rows(tables["Objects"])


def test_the_pictures(project):
    check_pictures(project, project, *lenience(project))


def test_a_migrated_project_draws_the_same_and_is_settled(project):
    run("scenec", project, "--out-dir", "new", "--format", "scn.f", *lenience(project))
    check_pictures("new", project)
    said = run("scenec", "new", "--out-dir", "again", "--format", "scn.f").stderr
    assert all("[own-words]" in line for line in said.splitlines())
    for script in Path("new").rglob("*.f"):
        assert script.read_text() == Path("again", *script.parts[1:]).read_text()


def test_untouched_maps_return_and_change_no_byte(project):
    shutil.copytree(project, "game", copy_function=shutil.copyfile)
    before = contents("game")
    run("scenec", "game", "--out-dir", "maps", "--format", "tmx", *lenience(project))
    run("scenec", "maps", "--out-dir", "game", "--format", "scn.f")
    assert contents("game") == before
