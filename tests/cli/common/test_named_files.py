"""An input can name any file, but cannot make a tool quote or copy one of another kind."""

import json
from pathlib import Path

import pytest
from harness import copy_sample, needs_links, run
from small_maps import edit

CAVE = "data/scenes/cave.scn.f"
SECRET = "hunter2"
PRIVATE_FILES = {
    "token": f"{SECRET}\n",
    "key.json": f'{{"type": "{SECRET}", "layers": [{{"type": "{SECRET}"}}]}}',
    "broken.json": f'{{"password": {SECRET}}}',
    "settings.xml": f'<{SECRET} password="{SECRET}"/>',
    "broken.xml": f"<a>{SECRET}</b>",
    "comment.json": f'{{"word": "{SECRET}" // a comment\n}}',
    "lines.tmj": f'{{"word": "{SECRET}"}} {{"word": "{SECRET}"}}',
    "list.json": f'[{{"name": "{SECRET}"}}]',
    "android.tmx": f'<map><string name="token">{SECRET}</string></map>',
    "page.vue": f"<template><p>{SECRET}</p></template>",
    "typed.json": f'{{"type": "map", "token": "{SECRET}"}}',
}


@pytest.fixture(autouse=True)
def sample(in_scratch_folder):
    copy_sample()
    for name, text in PRIVATE_FILES.items():
        Path(name).write_text(text)


def refusal(*command):
    done = run(*command, status=1)
    assert SECRET not in done.stdout + done.stderr
    assert not list(Path().glob("out*"))
    return done.stdout + done.stderr


def test_an_object_list_and_a_script_need_their_endings():
    edit(CAVE, ";scene", 'z" ../../token" s.zobj! ;scene')
    assert "'token' is no object list" in refusal("scenec", CAVE, "-o", "out.json")
    Path("scripts.f").write_text("100 script token")
    assert "'token' is no script" in refusal("prefabdump", ".")


def test_a_script_is_found_beside_a_file_without_the_ending():
    Path("scripts.f").write_text("100 script token")
    Path("token.f").write_text("prefab: [coin] ;prefab")
    assert "[coin]" in run("prefabdump", ".").stdout


@pytest.mark.parametrize("name", PRIVATE_FILES)
def test_a_tileset_or_a_template_is_not_quoted(name):
    command = ["stm2png", "maps/island.tmx", "-o", "out.png"]
    objects = f'<objectgroup><object template="../{name}"/></objectgroup>'
    edit("maps/island.tmx", "</map>", objects + "</map>")
    assert "the template is named here" in refusal(*command)
    edit("maps/island.tmx", "village.tsx", f"../{name}")
    assert "the tileset is named here" in refusal(*command)


def map_with(body):
    return f'<map width="1" height="1" tilewidth="8" tileheight="8">{body}</map>'


def ldtk_with(**keys):
    level = {"identifier": "A", "pxWid": 8, "pxHei": 8, **keys}
    return json.dumps({"jsonVersion": "1.5.3", "levels": [level]})


SHEET = '<tileset firstgid="1" tilewidth="8" tileheight="8">{}</tileset>'
CELL = '<layer width="1" height="1"><data encoding="csv">1</data></layer>'
SHAPE = '<tile id="0"><objectgroup><object template="FILE"/></objectgroup></tile>'
# The files that name FILE. The first is the input.
ROUTES = {
    "sheet": {"a.tmx": map_with(SHEET.format('<image source="FILE"/>') + CELL)},
    "image layer": {"a.tmx": map_with('<imagelayer><image source="FILE"/></imagelayer>')},
    "collision shape": {"a.tmx": map_with(SHEET.format(SHAPE))},
    "world": {"a.world": '{"maps": [{"fileName": "FILE"}]}'},
    "pattern": {"a.world": '{"patterns": [{"regexp": "^FILE()()$"}]}'},
    "background": {"a.ldtk": ldtk_with(bgRelPath="FILE")},
    "level": {"a.ldtk": ldtk_with(externalRelPath="FILE")},
    "object types": {"a.tmx": map_with(""), "a.tiled-project": '{"objectTypesFile": "FILE"}'},
}


@pytest.mark.parametrize("route", ROUTES)
def test_no_route_quotes_a_file_of_another_kind(route):
    inputs = []
    for number, private in enumerate(PRIVATE_FILES):
        folder = Path(f"case{number}")
        folder.mkdir()
        (folder / private).write_text(PRIVATE_FILES[private])
        for name, text in ROUTES[route].items():
            (folder / f"{number}{name}").write_text(text.replace("FILE", private))
        inputs.append(folder / f"{number}{next(iter(ROUTES[route]))}")
    said = ""
    for job in ["stm2png --out-dir a", "scenec --check", "scenec --embed --format tmj --out-dir b"]:
        done = run(*job.split(), *inputs, status=None)
        said += done.stdout + done.stderr
    assert SECRET not in said
    assert [name for name in PRIVATE_FILES if name not in said] == []


@pytest.mark.parametrize("output", [["--embed", "-o", "out.json"], ["-o", "out/a.scn.f"]])
@pytest.mark.parametrize(
    "old, new, fault",
    [
        ("data/levels/cave-ground.stm", "token", "[stm-signature]"),
        ("tilesets/cave.png", "../../token", "[bad-image]"),
    ],
)
def test_a_map_or_a_bitmap_is_not_copied(old, new, fault, output):
    edit(CAVE, old, new)
    assert fault in refusal("scenec", CAVE, "--allow-missing", *output)


def test_a_compiled_scene_or_a_tiled_map_copies_no_other_file():
    Path("a.json").write_text(run("scenec", CAVE).stdout.replace("data/bitmaps/bat.png", "token"))
    assert "[bad-image]" in refusal("scenec", "a.json", "-o", "out/a.scn.f")
    edit("maps/village.tsx", "data/bitmaps/tilesets/village.png", "token")
    assert "[bad-image]" in refusal("scenec", "maps/island.tmx", "-o", "out/a.scn.f")


def test_a_nul_does_not_cut_the_ending_off():
    scene = json.loads(run("scenec", CAVE).stdout)
    scene["bitmaps"][0]["path"] = "token\0.png"
    Path("a.json").write_text(json.dumps(scene))
    embedded = json.loads(run("scenec", "a.json", "--embed").stdout)
    assert embedded["bitmaps"][0]["attributes"] == []


@pytest.mark.parametrize(
    "link, command",
    [
        ("data/bitmaps/tilesets/cave.tad", ["scenec", CAVE, "--embed", "-o", "out.json"]),
        ("data/scenes/cave.obj.f", ["stm2png", CAVE, "-o", "out.png"]),
        ("data.f", ["prefabdump", "."]),
        ("maps/coast.world", ["scenec", "--check", "."]),
        ("maps/farm.ldtk", ["scenec", "--check", "."]),
        (".edlint.yaml", ["edlint", "lantern.asm"]),
        ("lantern.asm", ["edasm", "lantern.asm", "-o", "out"]),
    ],
)
@needs_links
def test_a_link_does_not_lend_its_ending(link, command):
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to(Path("token").resolve())
    assert "[wrong-ending]" in refusal(*command)


def test_a_link_to_the_same_kind_is_followed():
    expected = run("scenec", CAVE).stdout
    Path("prefabs.f").rename("SHARED.F")
    Path("prefabs.f").symlink_to("SHARED.F")
    assert run("scenec", CAVE).stdout == expected
