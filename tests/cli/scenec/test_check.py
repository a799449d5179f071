"""scenec --check"""

import os
import shutil
from pathlib import Path

import pytest
from harness import CORPUS, copy_sample, needs_corpus, run
from small_maps import append, edit, set_cell

CAVE = "game/data/scenes/cave"
BITMAPS = "game/data/bitmaps"


@pytest.fixture(autouse=True)
def game(in_scratch_folder):
    copy_sample("game")


def findings(*inputs, status=0):
    done = run("scenec", *inputs, "--check", "--quiet", "--diagnostics", "json", status=status)
    return sorted((found["id"], Path(found["file"]).name) for found in done.diagnostics)


def test_the_sample_is_clean():
    assert findings("game") == []


def test_one_run_finds_every_kind_of_fault():
    os.remove(f"{BITMAPS}/duck.png")
    os.rename(f"{BITMAPS}/bat.png", f"{BITMAPS}/Bat.png")
    shutil.copy(f"{BITMAPS}/lamp.png", f"{BITMAPS}/spare.png")
    shutil.copy(f"{BITMAPS}/lamp.png", f"{BITMAPS}/tilesets/desert.png")
    shutil.copy("game/data/levels/cave-props.stm", "game/data/levels/old.stm")
    append("game/prefabs.f", "prefab: [ghost] sprite: things.png 16 16 90")
    append(f"{CAVE}.obj.f", "instance: [btA] at: 1 1\ninstance: [bat] at: 320 0")
    append(f"{CAVE}.obj.f", "instance: [key] at: 1 1\n" * 250)
    set_cell("game/data/levels/cave-ground.stm", 1, 1, 5000)
    set_cell("game/data/levels/cave-props.stm", 1, 1, 0x57570001)
    set_cell("game/data/levels/village-props.stm", 1, 1, 0x00010001)
    assert findings("game", status=1) == [
        ("case-mismatch", "prefabs.f"),
        ("engine-limit", "cave.obj.f"),
        ("frame-out-of-range", "prefabs.f"),
        ("garbage-cell", "cave-props.stm"),
        ("lost-flip", "village-props.stm"),
        ("missing-file", "prefabs.f"),
        ("object-outside", "cave.obj.f"),
        ("tile-out-of-range", "cave-ground.stm"),
        ("undefined-prefab", "cave.obj.f"),
        ("unused-bitmap", "spare.png"),
        ("unused-map", "old.stm"),
        ("unused-prefab", "prefabs.f"),
        ("unused-tileset", "desert.png"),
    ]


@pytest.mark.parametrize(
    "place, outside",
    [("-15 0", False), ("-16 0", True), ("-16 0 scale: 2 1", False), ("0 240 angle: 45", False)],
)
def test_an_object_is_outside_only_if_none_of_it_shows(place, outside):
    append(f"{CAVE}.obj.f", f"instance: [bat] at: {place}")
    assert findings("game") == [("object-outside", "cave.obj.f")] * outside


def test_a_missing_sheet_does_not_make_its_maps_unused():
    os.remove(f"{BITMAPS}/tilesets/cave.png")
    assert findings("game", status=1) == [("missing-file", "cave.scn.f")]


def test_one_scene_says_nothing_of_what_is_unused():
    assert findings(f"{CAVE}.scn.f") == findings("game", "--scene", "cave") == []


def test_warnings_fail_a_strict_run():
    append("game/prefabs.f", "prefab: [ghost]")
    assert findings("game", "--strict", status=1) == [("unused-prefab", "prefabs.f")]


def test_a_link_back_up_ends_the_search():
    os.symlink("..", "game/data/up")
    assert findings("game") == []


@pytest.mark.parametrize("given", ["game", "game/maps", "game/maps/island.tmx"])
def test_tiled_maps_are_checked_too(given):
    island = "game/maps/island.tmx"
    lost = '<image source="gone.png"/>'
    spare = f'<tileset firstgid="200" name="spare" tilewidth="8" tileheight="8">{lost}</tileset>'
    edit(island, "<layer", spare + "<layer")
    edit(island, "48,48", "150,48")
    objects = '<object id="1" x="-9" y="5" width="9" height="9"/><object id="2" x="256" y="0"/>'
    edit(island, "</map>", f"<objectgroup>{objects}</objectgroup></map>")
    expected = "missing-file next-id-stale object-outside tile-out-of-range unused-tileset".split()
    assert findings(given, status=1) == [(found, "island.tmx") for found in expected]


def test_a_tiled_map_is_told_that_a_name_has_the_wrong_case():
    edit("game/maps/village.tsx", "bitmaps/tilesets", "Bitmaps/tilesets")
    assert findings("game/maps/island.tmx") == [("case-mismatch", "village.tsx")]


def test_so_is_a_file_property():
    link = '<properties><property name="next" type="file" value="Island.tmx"/></properties>'
    edit("game/maps/island.tmx", "<tileset", f"{link}<tileset")
    assert findings("game/maps/island.tmx") == [("case-mismatch", "island.tmx")]


def test_a_scene_in_tiled_is_clean_though_it_offers_prefabs_that_it_does_not_place():
    run("scenec", f"{CAVE}.scn.f", "-o", "game/maps/cave.tmx")
    assert "[duck]" in Path("game/maps/cave.tmx").read_text()
    assert findings("game") == []


def test_a_script_can_come_through_a_pipe():
    done = run("scenec", "-", "--check", stdin=b"scene: s 1 s.wide! ;scene", status=1)
    assert "[unknown-word]" in done.stderr


def test_a_folder_with_nothing_to_check_is_an_error():
    os.mkdir("empty")
    assert [found for found, _ in findings("empty", status=1)] == ["no-scene"]


@needs_corpus
def test_the_corpus_projects_have_no_errors():
    for project in sorted((CORPUS / "scenes").glob("*/expected.md")):
        run("scenec", project.parent, "--check", "--allow-missing")


@pytest.mark.parametrize("encoding, expected", [("UTF-8", ["text-encoding"]), ("ISO-8859-1", [])])
def test_a_map_must_be_in_the_encoding_that_it_states(encoding, expected):
    shore = Path("game/maps/shore.tmx")
    text = shore.read_text().replace("UTF-8", encoding).replace("ferry", "f\xe6rge")
    shore.write_text(text, encoding="latin-1")
    assert findings(shore, status=len(expected)) == [(each, shore.name) for each in expected]
