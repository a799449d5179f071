"""Small files that ask for a lot. Each is refused by name, with little memory."""

import base64
import json
import resource
import shutil
import struct
import zlib
from pathlib import Path

import pytest
from harness import BUILD, WINDOWS, copy_sample, run
from PIL import Image
from small_maps import append, edit

CAVE = "data/scenes/cave.scn.f"
SHEET = "data/bitmaps/tilesets/cave.png"
GROUND = "data/levels/cave-ground.stm"
MEBIBYTE = 1 << 20

BUILD_OPTIONS = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
SANITIZED = any(each["name"] == "b_sanitize" and each["value"] != "none" for each in BUILD_OPTIONS)

# For each kind of input, the commands that read all of it.
SCENE_READERS = [["stm2png", CAVE, "-o", "out"], ["scenec", CAVE, "--embed", "-o", "out.json"]]
MAP_READERS = [["stm2png", "map.tmx", "-o", "out"], ["scenec", "map.tmx", "-o", "out.yaml"]]
YAML_READERS = [
    ["edrun", "lantern.asm", "--test", "a.yaml"],
    ["edlint", "lantern.asm", "--config", "a.yaml"],
    ["scenec", "a.yaml", "-o", "out.json"],
]


def each_of(commands):
    return pytest.mark.parametrize("command", commands, ids=lambda command: command[0])


@pytest.fixture(autouse=True)
def sample(in_scratch_folder):
    copy_sample()


def cap_memory(mebibytes=1024):
    # A sanitizer reserves terabytes of addresses before the program starts, and Wine gigabytes.
    if not SANITIZED and not WINDOWS:
        resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MEBIBYTE, mebibytes * MEBIBYTE))


def refusal(*command):
    """What a run prints that ends with status 1 and writes nothing."""
    done = run(*command, status=1, preexec_fn=cap_memory)
    assert not list(Path().glob("out*"))
    return done.stdout + done.stderr


def assert_limit(command, words):
    (line,) = {each for each in refusal(*command).splitlines() if each.endswith("[limit]")}
    assert words in line


def deflated_zeros(mebibytes):
    """After a full flush a block stands alone, so it can be repeated. The stream has no end."""
    packer = zlib.compressobj(9)
    first, next_one = (
        packer.compress(bytes(MEBIBYTE)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2)
    )
    return first + next_one * (mebibytes - 1)


def write_map(body, side=1, tile=16, tileset=""):
    Path("map.tmx").write_text(f"""
        <map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
          <tileset firstgid="1" name="t" tilewidth="{tile}" tileheight="{tile}">
            {tileset}<image source="{SHEET}"/>
          </tileset>{body}
        </map>""")


def packed_layer(side, data):
    text = base64.b64encode(data).decode()
    cells = f'<data encoding="base64" compression="zlib">{text}</data>'
    return f'<layer width="{side}" height="{side}">{cells}</layer>'


def one_tile(attributes=""):
    return f'<layer width="1" height="1" {attributes}><data encoding="csv">1</data></layer>'


@each_of([*SCENE_READERS, ["stm2png", GROUND, "--tileset", SHEET, "--tile", 16, "-o", "out"]])
def test_a_header_that_claims_every_cell(command):
    Path(GROUND).write_bytes(b"STMP" + struct.pack("<2H", 65535, 65535))
    assert_limit(command, "65535 x 65535 is past the limit of 268435456 cells")


@each_of([["edasm", "big", "-o", "out"], ["edlint", "big"], ["edrun", "big", "--keys", "F1"]])
def test_a_file_that_is_too_large(command):
    with open("big", "wb") as file:
        file.truncate(257 * MEBIBYTE)
    assert_limit(command, "256 MiB")


@each_of(MAP_READERS)
def test_a_layer_that_inflates_past_its_size(command):
    write_map(packed_layer(1, deflated_zeros(2048)))
    assert "holds more cells, but its width and height make 1 cell" in refusal(*command)


@each_of(MAP_READERS)
def test_a_layer_that_is_as_large_as_it_claims(command):
    write_map(packed_layer(32768, deflated_zeros(4096)), side=32768)
    assert_limit(command, "past the limit of 134217728")


@each_of(MAP_READERS)
def test_layers_that_are_too_large_together(command):
    write_map(packed_layer(1024, zlib.compress(bytes(4 * MEBIBYTE))) * 129, side=1024)
    assert_limit(command, "past the limit of 134217728")


def blank_png(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">2I5B", side, side, 8, 6, 0, 0, 0))
    pixels = chunk(b"IDAT" + deflated_zeros(side * side * 4 // MEBIBYTE + 1))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND")


@each_of([SCENE_READERS[0], *MAP_READERS])
def test_images_that_are_too_large_together(command):
    names = [f"data/bitmaps/{number}.png" for number in range(9)]
    for name in names:
        Path(name).write_bytes(blank_png(8192))
        append("data/scenes/cave.obj.f", f"instance: [bat] bitmap: {Path(name).name}\n")
    write_map("".join(f'<imagelayer><image source="{name}"/></imagelayer>' for name in names))
    assert_limit(command, "536870912 pixels")


@pytest.mark.skipif(SANITIZED, reason="the memory of a sanitized program cannot be capped")
def test_many_maps_hold_only_the_sheets_that_they_need():
    """Each map draws the last tile of its own sheet of 64 MiB."""
    Image.new("RGBA", (4096, 4096), "red").save("sheet.png", compress_level=1)
    for number in range(20):
        shutil.copy("sheet.png", f"{number}.png")
        write_map(one_tile().replace(">1<", f">{256 * 256}<"))
        edit("map.tmx", SHEET, f"{number}.png")
        Path("map.tmx").rename(f"{number}.tmx")
    maps = sorted(Path().glob("*.tmx"))
    run("stm2png", "-j1", *maps, "--out-dir", "out", preexec_fn=lambda: cap_memory(256 + 64))
    assert len(list(Path("out").glob("*.png"))) == 20


@pytest.mark.parametrize("kind", ["tiles", "images"])
def test_layers_that_draw_too_much_together(kind):
    Path(SHEET).write_bytes(blank_png(8192))
    tiles = packed_layer(16, zlib.compress(b"\1\0\0\0" * 256))
    images = f'<imagelayer repeatx="1" repeaty="1"><image source="{SHEET}"/></imagelayer>'
    write_map((tiles if kind == "tiles" else images) * 9, side=16, tile=8192)
    edit("map.tmx", 'tilewidth="16" tileheight="16"', 'tilewidth="8192" tileheight="8192"')
    assert_limit(MAP_READERS[0], "137438953472 pixels")


@each_of(MAP_READERS)
def test_what_many_objects_would_repeat(command):
    Path("a.tx").write_text(f'<template><object name="{"a" * MEBIBYTE}"/></template>')
    write_map("<objectgroup>" + '<object template="a.tx"/>' * 256 + "</objectgroup>")
    assert_limit(command, "256 MiB of templates")
    write_map(one_tile(f'name="{"a" * 1025}"'))
    assert_limit(command, "1024 bytes")


def test_too_many_scenes_stop_the_run_at_once():
    Path("scenes.f").write_text("".join(f"scene: s{n} ;scene\n" for n in range(10_002)))
    assert_limit(["scenec", "scenes.f", "--out-dir", "out"], "10000 scenes")


@each_of([*SCENE_READERS, *MAP_READERS])
def test_a_png_that_inflates_to_gigabytes(command):
    Path(SHEET).write_bytes(blank_png(30000))
    write_map(one_tile())
    assert_limit(command, "30000 x 30000 is past the limit of 67108864 pixels")


@each_of([*SCENE_READERS, ["prefabdump", "."]])
def test_a_script_that_loads_itself(command):
    Path("scripts.f").write_text("100 script scripts.f")
    assert "'scripts.f' defines no prefab" in refusal(*command)
    Path("scripts.f").write_text("prefab: [a] ;prefab\n100 script loop")
    Path("loop.f").write_text("prefab: [b] 101 script loop ;prefab")
    assert "cannot stand in a prefab's script" in refusal(*command)


@each_of(MAP_READERS)
def test_a_template_or_a_tileset_that_names_itself(command):
    Path("a.tx").write_text('<template><object template="a.tx"/></template>')
    Path("a.tsx").write_text('<tileset source="a.tsx"/>')
    write_map('<tileset firstgid="99" source="a.tsx"/>')
    assert "cannot refer to another" in refusal(*command)
    write_map('<objectgroup><object template="a.tx"/></objectgroup>')
    assert "uses no template itself" in refusal(*command)


@each_of(YAML_READERS)
def test_yaml_aliases_that_never_end(command):
    Path("a.yaml").write_text("&a [*a]")
    assert "inside the value that it names" in refusal(*command)
    doubling = (f"- &n{i + 1} [*n{i}, *n{i}]\n" for i in range(60))
    Path("a.yaml").write_text("- &n0 [x]\n" + "".join(doubling))
    assert_limit(command, "1000000 nodes")


@each_of(YAML_READERS)
def test_yaml_that_is_too_deep_or_too_large(command):
    Path("a.yaml").write_text("[" * 10_000)
    assert_limit(command, "100 levels")
    Path("a.yaml").write_text("[" * 4 * MEBIBYTE)
    assert_limit(command, "longer than the limit of 1 MiB")
    Path("a.yaml").write_text("- 1\n" * (MEBIBYTE + 1))
    assert_limit(command, "4 MiB for YAML")


@pytest.mark.parametrize("start", ['{"type": "map"', '{"format": "edkit-scene"'])
def test_json_that_is_too_deep_or_has_too_many_values(start):
    command = ["stm2png", "a.json", "-o", "out"]
    Path("a.json").write_text(start + ', "layers": ' + "[" * MEBIBYTE)
    assert_limit(command, "100 levels")
    Path("a.json").write_text(start + ', "layers": [' + "0," * 4_000_000 + "0]}")
    assert_limit(command, "4000000 values")


@each_of(MAP_READERS)
def test_xml_that_is_too_deep_or_has_too_many_tags(command):
    write_map("<group>" * 100_000 + "</group>" * 100_000)
    assert_limit(command, "100 levels")
    write_map("<a/>" * 4_000_000)
    assert_limit(command, "4000000 tags")


@pytest.mark.parametrize(
    "parts, limit",
    [
        ({"body": one_tile(), "tile": 2_000_000_000}, "16777216"),
        ({"body": one_tile(), "tileset": '<tileoffset x="16000000" y="0"/>'}, "32768"),
        ({"body": one_tile('offsetx="1e30"')}, "16777216"),
        ({"body": one_tile('offsetx="16000000"')}, "1000000"),
    ],
)
def test_a_huge_tile_or_offset(parts, limit):
    write_map(**parts)
    assert limit in refusal("stm2png", "map.tmx", "-o", "out")


def test_a_huge_scale_or_scene():
    assert_limit(["stm2png", CAVE, "--scale", 1000, "-o", "out"], "17179869184")
    assert_limit(["stm2png", CAVE, "--scale", 1_000_000, "-o", "out"], "1000000")
    edit(CAVE, "20 16 *", "16000000")
    assert_limit(["stm2png", CAVE, "-o", "out"], "1000000")


def test_a_scene_too_large_to_read_back_is_not_written():
    Path(GROUND).write_bytes(b"STMP" + struct.pack("<2H", 700, 700) + b"\1\0\0\1" * 700 * 700)
    assert_limit(["scenec", CAVE, "--embed", "-o", "out.yaml"], "4 MiB for YAML; write JSON")
    run("scenec", CAVE, "--embed", "-o", "cave.json")
    assert run("scenec", "cave.json", "--embed").stdout == Path("cave.json").read_text()


def test_a_flood_of_errors_is_cut_short_without_a_false_count():
    append("lantern.asm", " ?\n" * 5000)
    assert_limit(["edasm", "-e", "lantern.asm", "-o", "out"], "at least 1 more not shown")
    append("prefabs.f", "what " * 5000)
    assert_limit(["prefabdump", "."], "reading stops here")
