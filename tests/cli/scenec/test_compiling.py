"""scenec to JSON and YAML, and back."""

import json
import shutil
import struct
from pathlib import Path

import jsonschema
import pytest
import yaml
from harness import ROOT, copy_sample, pixels, run

CAVE = "data/scenes/cave.scn.f"
SCHEMA = json.loads((ROOT / "share/edkit/scene.schema.json").read_text())
EVERY_KEY = """
prefab: no at: 1 2 $40000000 attr! 1 3 p/ scalex!
instance: no at: 0.00002 -32768 angle: 1 1 p ofsx! 2 p orgy! custom: -1 252
"""


@pytest.fixture(autouse=True)
def sample(in_scratch_folder):
    copy_sample()


def compiled(*arguments, **options):
    return json.loads(run("scenec", *arguments, **options).stdout)


def fault_ids(*arguments):
    done = run("scenec", *arguments, "--diagnostics", "json", status=1)
    return [each["id"] for each in done.diagnostics]


@pytest.mark.parametrize("options", [[], ["--embed"]])
def test_json_and_yaml_agree_follow_the_schema_and_read_back(options):
    Path("data/scenes/cave.obj.f").write_text(EVERY_KEY)
    run("scenec", CAVE, "-o", "cave.JSON", *options)
    run("scenec", CAVE, "-o", "cave.yaml", *options)
    text = Path("cave.JSON").read_text()
    assert yaml.safe_load(Path("cave.yaml").read_text()) == json.loads(text)
    jsonschema.validate(json.loads(text), SCHEMA)
    assert run("scenec", "cave.yaml", *options).stdout == text
    assert run("scenec", "-", *options, stdin=text.encode()).stdout == text


def test_embed_holds_the_cells_and_attributes():
    cells = [7, 0x0100_0002, 0x0301_0003, 0xFFFF_FFFF]
    Path("data/levels/cave-ground.stm").write_bytes(struct.pack("<4s2H4I", b"STMP", 2, 2, *cells))
    Path("data/bitmaps/tilesets/cave.tad").write_bytes(struct.pack("<4I", 0, 5, 2**31, 0))
    scene = compiled(CAVE, "--embed")
    assert scene["layers"][0]["cells"] == [[7, 0x0100_0002], [0x0300_0003, -1]]
    assert scene["bitmaps"][0]["attributes"] == [0, 5, 2**31]


def test_an_embedded_scene_needs_only_its_images():
    Path("data/bitmaps/tilesets/cave.tad").write_bytes(struct.pack("<2I", 0, 5))
    run("stm2png", CAVE, "-o", "before.png")
    run("scenec", CAVE, "--embed", "-o", "cave.json")
    shutil.rmtree("data/levels")
    Path("data/bitmaps/tilesets/cave.tad").unlink()
    run("stm2png", "cave.json", "-o", "after.png")
    assert pixels("after.png") == pixels("before.png")

    run("scenec", "cave.json", "--out-dir", "new", "--format", "scn.f")
    assert compiled("new", "--embed") == json.loads(Path("cave.json").read_text())


def test_a_compiled_scene_away_from_its_project(tmp_path_factory):
    away = tmp_path_factory.mktemp("away")
    run("scenec", CAVE, "-o", away / "cave.json")
    assert compiled(away / "cave.json") == compiled(CAVE)
    assert set(fault_ids(away / "cave.json", "-o", away / "cave.scn.f")) == {"missing-file"}
    run("scenec", away / "cave.json", "--root", ".", "-o", away / "cave.scn.f")
    assert compiled(away / "cave.scn.f") == compiled(CAVE)


def test_a_sheet_built_for_a_tiled_map_is_written_and_guarded():
    transposed = 0x2000_0001
    Path("turned.tmx").write_text(f"""
        <map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
          <tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
            <image source="data/bitmaps/things.png"/>
          </tileset>
          <layer name="l" width="1" height="1"><data encoding="csv">{transposed}</data></layer>
        </map>""")
    run("scenec", "turned.tmx", "-o", "turned.json", "--format", "json")
    for ending in ["tmx", "json"]:
        run("stm2png", f"turned.{ending}", "-o", f"{ending}.png")
    assert pixels("json.png") == pixels("tmx.png")

    scene = json.loads(Path("turned.json").read_text())
    (sheet,) = [each for each in scene["bitmaps"] if each["name"] == scene["layers"][0]["tileset"]]
    Path(sheet["path"]).write_text("repainted")
    assert fault_ids("turned.tmx", "-o", "turned.json", "--format", "json") == ["overwrite"]


def test_whole_numbers_may_have_a_point():
    text = run("scenec", CAVE, "--embed").stdout
    floats = json.dumps(json.loads(text, parse_int=float), indent="\t")
    assert run("scenec", "-", "--embed", stdin=floats.encode()).stdout == text


def test_a_no_break_space_is_named():
    Path("data/scenes/cave.obj.f").write_text("instance:\u00a0[duck]")
    assert "no-break space" in run("scenec", CAVE, status=1).stderr


@pytest.mark.parametrize(
    "old, new, fault",
    [
        ('"version": 1', '"version": 2', "unknown-format"),
        ('"width"', '"$schema"', "missing-key"),
        ('"angle": 90', '"angel": 90', "unknown-key"),
        ('"x": 104', '"x": 40000', "bad-value"),
        ('"id": 1,', '"id": "one",', "yaml-value"),
        ('"128"', '"130"', "bad-offset"),
        ('"prefab": "[key]"', '"prefab": "[kye]"', "undefined-prefab"),
        ('"index": 1', '"index": 0', "duplicate"),
        ('"objects": [', '"objects": [[', "json-syntax"),
    ],
)
def test_a_bad_compiled_scene(old, new, fault):
    Path("bad.json").write_text(run("scenec", CAVE).stdout.replace(old, new, 1))
    assert fault_ids("bad.json", "-o", "out.yaml") == [fault]
    assert not Path("out.yaml").exists()


def test_the_bytes_do_not_depend_on_folder_threads_or_route():
    expected = run("scenec", CAVE).stdout
    assert run("scenec", "cave.scn.f", cwd="data/scenes").stdout == expected
    assert run("scenec", Path.cwd(), "--scene", "CAVE").stdout == expected
    assert run("scenec", "data/scenes/cave.obj.f").stdout == expected
    run("scenec", "prefabs.f", "--out-dir", "out", "--jobs", 4)
    assert Path("out/cave.json").read_text() == expected


def test_the_depfile_names_what_was_read():
    run("scenec", CAVE, "-o", "cave.json", "--depfile", "cave.d")
    names = Path("cave.d").read_text().split()
    for name in [CAVE, "prefabs.f", "data/scenes/cave.obj.f", "data/levels/cave-props.stm"]:
        assert name in names
    assert not [name for name in names if "village" in name]


def test_one_bad_scene_stops_all_output():
    Path("data/scenes/cave.obj.f").write_text("instance: [dukc]")
    Path("data/scenes/village.obj.f").write_text("instance: [duck] 4 flip!")
    assert fault_ids(".", "--out-dir", "out") == ["undefined-prefab", "out-of-range"]
    assert not Path("out").exists()


def test_a_scene_name_cannot_leave_the_output_folder():
    Path("up.scn.f").write_text("scene: ../../up ;scene")
    run("scenec", "up.scn.f", "--out-dir", "a/b")
    assert [file.name for file in Path("a/b").glob("*.json")] == ["_.-..-up.json"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["-o", "cave.txt"],
        ["-o", "cave.json", "--format", "yaml"],
        ["-o", "cave.json", "--out-dir", "out"],
        ["--format", "scn.f"],
        ["-o", "cave.iol", "--embed"],
        ["--iol-write", "float"],
        [CAVE],
    ],
)
def test_a_command_line_that_makes_no_sense(arguments):
    assert run("scenec", CAVE, *arguments, status=2).stderr.startswith("scenec: error:")


def test_a_scene_on_standard_input_has_its_objects():
    script = Path(CAVE).read_bytes()
    assert compiled("-", stdin=script) == compiled(CAVE)
    shutil.move("data/scenes", "data/rooms")
    name = Path("data/rooms/cave.scn.f").resolve()
    assert len(compiled("-", "--stdin-filename", name, stdin=script, cwd="/")["objects"]) == 8


@pytest.mark.parametrize(
    "table, change, fault",
    [("bitmaps", {"slot": 99}, "tileset-slot"), ("layers", {"tile": [999, 16]}, "bad-frame")],
)
def test_a_compiled_scene_keeps_to_the_rules_for_tile_sheets(table, change, fault):
    scene = compiled(CAVE)
    scene[table][0].update(change)
    Path("cave.json").write_text(json.dumps(scene))
    assert f"[{fault}]" in run("scenec", "cave.json", status=1).stderr


def test_a_missing_object_list_that_a_script_names_is_an_error():
    Path("lone").mkdir()
    Path("lone/a.scn.f").write_text('scene: a z" typo.obj.f" s.zobj! ;scene')
    assert "[missing-file]" in run("scenec", "lone/a.scn.f", status=1).stderr
    assert "warning" in run("scenec", "lone/a.scn.f", "--allow-missing").stderr
