"""scenec between scenes, TMX and Tiled's JSON, with Tiled's own programs as the judges."""

import json
import shutil
from pathlib import Path

import pytest
from harness import CORPUS, SAMPLE, needs_corpus, pixels, run
from tiled_tools import (
    TILED_CORPUS,
    corpus_cases,
    count_differences,
    needs_tiled,
    rasterize,
    save_with_tiled,
)

PROJECTS = ["edkit-words", "fixed-indexed", "float-indexed", "named-objects", "note-example"]


def compiled(source, *options):
    return json.loads(run("scenec", source, "--format", "json", "--embed", *options).stdout)


def as_tiled_reads(map_file):
    save_with_tiled(map_file, "canonical.json")
    return json.loads(Path("canonical.json").read_text())


@needs_tiled
@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_scene_is_drawn_alike_and_survives_a_save_in_tiled(ending):
    scene = SAMPLE / "data/scenes/cave.scn.f"
    run("scenec", scene, "-o", f"maps/cave.{ending}")
    run("stm2png", scene, "-o", "scene.png")
    assert pixels(rasterize(f"maps/cave.{ending}")) == pixels("scene.png")

    save_with_tiled(f"maps/cave.{ending}", "saved.tmx")
    assert compiled("saved.tmx") == compiled(scene)


@needs_corpus
@needs_tiled
@pytest.mark.parametrize("project", PROJECTS)
def test_corpus_scenes_are_drawn_alike_and_come_back(project):
    folder = CORPUS / "scenes" / project
    run("scenec", folder, "--out-dir", "maps", "--format", "tmx", "--allow-missing")
    run("stm2png", folder, "--out-dir", "pictures", "--allow-missing")
    for picture in Path("pictures").glob("*.png"):
        tmx = f"maps/{picture.stem}.tmx"
        assert count_differences(rasterize(tmx), picture) < 0.01
        save_with_tiled(tmx, "saved.tmx")
        assert compiled("saved.tmx") == compiled(folder, "--scene", picture.stem, "--allow-missing")


def test_map_with_another_ending_is_known_by_its_text():
    run("scenec", SAMPLE / "data/scenes/cave.scn.f", "-o", "cave.tmx")
    shutil.copy("cave.tmx", "cave.tmx.orig")
    assert compiled("cave.tmx.orig") == compiled("cave.tmx")


def test_edit_in_tiled_returns_to_the_project():
    shutil.copytree(SAMPLE, ".", dirs_exist_ok=True)
    scene, objects = Path("data/scenes/cave.scn.f"), Path("data/scenes/cave.obj.f")
    before = objects.read_text()
    run("scenec", scene, "-o", "maps/cave.tmx")
    tmx = Path("maps/cave.tmx")
    tmx.write_text(tmx.read_text().replace('x="264"', 'x="200"'))

    run("scenec", tmx, "-o", scene)
    assert objects.read_text() == before.replace("at: 264 40", "at: 200 40")
    assert Path("prefabs.f").read_text() == (SAMPLE / "prefabs.f").read_text()


@needs_corpus
@pytest.mark.parametrize(
    "name",
    [
        "tiled/desert.tmx",
        "tiled/perspective_walls.tmx",
        "variants/walls-left-up.tmx",
        "rs-tiled/tiled_flipped.tmx",
        "rs-tiled/tiled_object_template.tmx",
        "rs-tiled/tiled_base64_zlib_infinite.tmx",
        "flame/test/assets/test_tile_offset_orthogonal.tmx",
        "tiled/orthogonal-outside.tmx",
        "tuxemon/maps/citypark.tmx",
    ],
)
def test_map_becomes_a_scene_with_the_same_picture(name):
    source = TILED_CORPUS / name
    run("scenec", source, "-o", "project/level.scn.f", "--lossy")
    run("stm2png", "project", "-o", "scene.png")
    run("stm2png", source, "-o", "map.png")
    assert count_differences("scene.png", "map.png", 1) == 0


@needs_corpus
def test_compiled_map_finds_its_sheets_from_the_maps_folder():
    for name in "desert.tmx", "desert.tsx", "tmw_desert_spacing.png":
        shutil.copy(TILED_CORPUS / "tiled" / name, ".")
    run("scenec", "desert.tmx", "-o", "desert.json", "--format", "json", "--lossy")
    run("stm2png", "desert.json", "-o", "out.png")
    assert pixels("out.png") == pixels(TILED_CORPUS / "tiled/desert.expected.png")


@needs_corpus
def test_loss_is_an_error_that_names_it_unless_allowed():
    source = TILED_CORPUS / "tiled/isometric_grass_and_water.tmx"
    refusal = run("scenec", source, "-o", "out/iso.scn.f", status=1).stderr
    assert "error: the map is isometric, and a scene is orthogonal" in refusal
    assert not Path("out").exists()
    allowed = run("scenec", source, "-o", "out/iso.scn.f", "--lossy").stderr
    assert "warning: dropped: the map is isometric" in allowed


@needs_corpus
@pytest.mark.parametrize("case", corpus_cases(), ids=lambda case: case.name)
def test_map_is_the_same_in_both_syntaxes_and_other_folders(case):
    run("scenec", case.map, "-o", "a/b/map.tmj")
    run("scenec", "a/b/map.tmj", "-o", "c/map.tmx")
    run("stm2png", case.map, "-o", "before.png")
    run("stm2png", "c/map.tmx", "-o", "after.png")
    assert Path("after.png").read_bytes() == Path("before.png").read_bytes()
    if shutil.which("tiled") and case.features & {"template", "animation", "image-repeat"}:
        assert as_tiled_reads("c/map.tmx") == as_tiled_reads(case.map)
        assert run("scenec", "--diff", case.map, "canonical.json").stdout == ""
