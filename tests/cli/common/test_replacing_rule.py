"""Every tool replaces files by the one rule of edkit(7)."""

import shutil
from pathlib import Path

import pytest
from harness import copy_sample, run
from PIL import Image
from small_maps import edit

CAVE = "data/scenes/cave.scn.f"

# A command whose output's name is derived, and that output.
DERIVED = [
    (["stm2png", CAVE, "--out-dir", "out"], "cave.png"),
    (["edrun", "lantern.asm", "--gallery", "-o", "out"], "index.html"),
    (["edasm", "-e", "lantern.asm", "--out-dir", "out"], "lantern.lumps"),
    (["edasm", "--disassemble", "lantern.lumps", "--out-dir", "out"], "lantern.asm"),
    *(
        (["scenec", CAVE, "--out-dir", "out", "--format", ending], f"cave.{ending}")
        for ending in ["json", "yaml", "tmx", "tmj", "iol"]
    ),
    *(
        (["scenec", CAVE, "--out-dir", "out", "--format", "scn.f"], f"data/{path}")
        for path in [
            "scenes/cave.scn.f",
            "scenes/cave.obj.f",
            "levels/cave-props.stm",
            "bitmaps/bat.png",
        ]
    ),
]
every_derived = pytest.mark.parametrize("command, name", DERIVED, ids=[name for _, name in DERIVED])

# A command whose last argument is its output, which may have any name.
TYPED = [
    ["stm2png", CAVE, "-o"],
    ["scenec", CAVE, "--format", "json", "-o"],
    ["scenec", "--dump", CAVE, "-o"],
    ["prefabdump", ".", "-o"],
    ["prefabdump", ".", "--sheet"],
    ["edrun", "lantern.asm", "-o"],
    ["edasm", "lantern.asm", "-o"],
    ["edasm", "lantern.asm", "--listing"],
    ["edlint", "lantern.asm", "--depfile"],
]
every_typed = pytest.mark.parametrize("command", TYPED, ids=" ".join)


@pytest.fixture(autouse=True)
def game(in_scratch_folder):
    copy_sample()
    run("edasm", "-e", "lantern.asm", "-o", "lantern.lumps")


def change_every_source():
    edit(CAVE, " s.w!", " 2 * s.w!")
    edit("data/scenes/cave.obj.f", "at: 84 52", "at: 80 50")
    edit("lantern.asm", "Radius", "Extent")
    edit("lantern.asm", '"Bat"', '"Moth"')
    run("edasm", "-e", "lantern.asm", "-o", "lantern.lumps")
    Image.open("data/bitmaps/bat.png").rotate(180).save("data/bitmaps/bat.png")
    props = Path("data/levels/cave-props.stm")
    props.write_bytes(props.read_bytes()[:-4] + bytes([3, 0, 0, 0]))


def assert_kept_until_forced(file, *command):
    before = file.read_bytes()
    done = run(*command, status=1)
    assert str(file) in done.stderr + done.stdout
    assert file.read_bytes() == before
    done = run(*command, "--force")
    assert f"{file}: note: --force replaces" in done.stderr + done.stdout
    assert file.read_bytes() != before


@every_derived
def test_an_untouched_output_is_replaced(command, name):
    run(*command)
    before = Path("out", name).read_bytes()
    change_every_source()
    run(*command)
    assert Path("out", name).read_bytes() != before


@every_derived
def test_a_foreign_file_under_a_derived_name_is_kept(command, name):
    file = Path("out", name)
    file.parent.mkdir(parents=True)
    file.write_text('{"music": "sea.ogg"}')
    assert_kept_until_forced(file, *command)


@pytest.mark.parametrize("command, name", DERIVED[1:], ids=[name for _, name in DERIVED[1:]])
def test_an_edited_output_under_a_derived_name_is_kept(command, name):
    run(*command)
    file = Path("out", name)
    contents = bytearray(file.read_bytes())
    contents[len(contents) // 2] ^= 64
    file.write_bytes(contents)
    assert_kept_until_forced(file, *command)


@every_typed
def test_a_typed_name_replaces_anything_but_a_source(command):
    file = Path("output")
    file.write_text("notes")
    run(*command, file)
    assert file.read_bytes() != b"notes"
    assert not Path(".edkit").exists()


@pytest.mark.parametrize(
    "name, command",
    [
        ("main.lua", ["scenec", "maps/island.tmx", "-o"]),
        ("game.json", ["scenec", "maps/island.tmx", "-o"]),
        ("game.json", ["scenec", CAVE, "-o"]),
        ("game.json", ["prefabdump", ".", "-o"]),
        ("game.json", ["edlint", "lantern.asm", "--depfile"]),
        ("game.xml", ["scenec", "maps/island.tmx", "--format", "tmx", "-o"]),
        ("game.LDtk", ["edasm", "lantern.asm", "-o", "out", "--depfile"]),
    ],
)
def test_a_typed_name_with_the_ending_of_a_source_is_kept(name, command):
    file = Path(name)
    file.write_text("a person's work")
    assert_kept_until_forced(file, *command, file)
    run(*command, file)
    file.write_text("-- my change\n" + file.read_text())
    assert_kept_until_forced(file, *command, file)


def test_a_sheet_is_not_taken_for_the_picture_of_a_map():
    shutil.copy("data/bitmaps/bat.png", "maps/island.png")
    assert_kept_until_forced(Path("maps/island.png"), "stm2png", "maps", "--out-dir", "maps")
