"""Files as people really save them give the clean file's result, or a message with the cause."""

import json
import re
import shutil
from pathlib import Path

import pytest
from harness import copy_sample, pixels, run
from PIL import Image
from small_maps import append, edit

CAVE = "data/scenes/cave.scn.f"
SHEET = "data/bitmaps/tilesets/cave.png"
GROUND = "data/levels/cave-ground.stm"

# Together these read every kind of text with every tool. The product goes to standard output.
COMMANDS = [
    ["edasm", "-e", "lantern.asm", "-o", "-"],
    ["edlint", "lantern.asm", "--config", "lint.yaml"],
    ["edrun", "lantern.asm", "--test", "editor-tests.yaml"],
    ["prefabdump", "prefabs.f", "--format", "c"],
    ["scenec", CAVE, "--embed"],
    ["scenec", "cave.json"],
    ["scenec", "cave.yaml"],
    ["stm2png", CAVE, "-o", "-"],
    ["stm2png", "maps/island.tmx", "-o", "-"],
    ["stm2png", "maps/island.tmj", "-o", "-"],
]
UTF_16 = ["utf-16", "utf-16-le", "utf-16-be"]
TEXT_ENDINGS = {".asm", ".f", ".json", ".tmj", ".tmx", ".tsx", ".yaml"}


def with_tabs(text, ending):
    return text if ending == ".yaml" else re.sub(r"(?m)^ +", "\t", text)


def with_backslashes(text, ending):
    slash = "\\\\" if ending in {".json", ".tmj", ".yaml"} else "\\"
    if ending in {".json", ".yaml"}:
        return re.sub(r'(?<=data)/|(?<=levels)/|(?<=bitmaps)/', lambda _: slash, text)
    return re.sub(r"[\w./-]+\.(?:png|stm)", lambda path: path[0].replace("/", slash), text)


HABITS = {
    "crlf": lambda text, _: text.replace("\n", "\r\n"),
    "byte-order-mark": lambda text, _: "\ufeff" + text,
    "no-last-newline": lambda text, _: text.rstrip("\n"),
    "tabs": with_tabs,
    "spaces": lambda text, _: text.expandtabs(),
    "backslashes": with_backslashes,
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """The sample, with the kinds of text that it lacks."""
    folder = tmp_path_factory.mktemp("clean")
    copy_sample(folder)
    (folder / "lint.yaml").write_text("rules:\n  color-ignored: off\n")
    run("scenec", CAVE, "--embed", "-o", "cave.json", cwd=folder)
    run("scenec", CAVE, "--embed", "-o", "cave.yaml", cwd=folder)
    run("scenec", "maps/island.tmx", "-o", "maps/island.tmj", cwd=folder)
    return folder


@pytest.fixture(autouse=True)
def project(in_scratch_folder, clean):
    shutil.copytree(clean, ".", dirs_exist_ok=True)


@pytest.fixture(scope="module")
def expected(clean):
    return [run(*command, cwd=clean).output for command in COMMANDS]


def is_file_name(argument):
    return Path(argument).suffix in TEXT_ENDINGS


@pytest.mark.parametrize("habit", HABITS)
def test_text_is_read_however_it_was_saved(habit, expected):
    for path in filter(is_file_name, Path().rglob("*")):
        path.write_bytes(HABITS[habit](path.read_text(), path.suffix).encode())
    assert [run(*command).output for command in COMMANDS] == expected


@pytest.mark.parametrize("encoding", [*UTF_16, "utf-32", "iso-8859-1"])
def test_xml_in_another_encoding(encoding, expected):
    Path("maps/village.tsx").rename("maps/forêt.tsx")
    edit("maps/island.tmx", "village.tsx", "forêt.tsx")
    for path in Path("maps/island.tmx"), Path("maps/forêt.tsx"):
        path.write_bytes(path.read_text().replace("UTF-8", encoding).encode(encoding))
    assert run(*COMMANDS[-2]).output == expected[-2]


def test_a_folder_with_spaces_and_accents(clean, expected):
    folder = "mes idées/jeu nº 2"
    shutil.copytree(clean, folder)
    for command, product in zip(COMMANDS, expected):
        moved = [f"{folder}/{each}" if is_file_name(each) else each for each in command]
        assert run(*moved).output.replace(f"{folder}/".encode(), b"") == product


def test_upper_case_endings(expected):
    def shouted(name):
        return str(Path(name).with_suffix(Path(name).suffix.upper()))

    for name in {each for command in COMMANDS for each in filter(is_file_name, command)}:
        Path(name).rename(shouted(name))
    for command, product in zip(COMMANDS, expected):
        renamed = [shouted(each) if is_file_name(each) else each for each in command]
        assert run(*renamed).output == product


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_a_sheet_of_any_colour_type(mode):
    Image.open(SHEET).convert("RGBA").convert(mode).save(SHEET)
    run("stm2png", CAVE, "-o", "found.png")
    Image.open(SHEET).convert("RGBA").save(SHEET)
    run("stm2png", CAVE, "-o", "expected.png")
    assert pixels("found.png") == pixels("expected.png")


def test_json_with_escapes_for_all_but_ascii():
    scene = {**json.loads(Path("cave.json").read_text()), "name": "caverne \U0001F987 é"}
    Path("cave.json").write_text(json.dumps(scene))
    assert json.loads(run("scenec", "cave.json", "--embed").stdout) == scene


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_text_that_cannot_be_read_is_named(command):
    for path in map(Path, filter(is_file_name, command)):
        text = path.read_text()
        readable = UTF_16 if path.suffix == ".tmx" else []
        for contents, cause in [
            *((text.encode(each), "UTF-16") for each in UTF_16 if each not in readable),
            (b"version https://git-lfs.github.com/spec/v1\nsize 12\n", "Git LFS pointer"),
        ]:
            path.write_bytes(contents)
            done = run(*command, status=1)
            assert cause in done.stdout + done.stderr
        path.write_text(text)


@pytest.mark.parametrize("tool", ["scenec", "stm2png"])
@pytest.mark.parametrize(
    "name, contents, cause",
    [
        (SHEET, b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (GROUND, b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (GROUND, b"a song".ljust(20, b"\0") + b"!Scream!\x1a\2", "Scream Tracker"),
    ],
)
def test_an_asset_that_cannot_be_read_is_named(tool, name, contents, cause):
    Path(name).write_bytes(contents)
    assert cause in run(tool, CAVE, "-o", "-", status=1).stderr


CONTROLS = "\x1b[2J\x07\u009b"


def assert_no_controls(done):
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", done.stdout + done.stderr)


@pytest.mark.parametrize("form", ["text", "json", "sarif", "github"])
def test_control_characters_in_names_and_lines_are_escaped(form):
    append("lantern.asm", f" OOPS{CONTROLS}")
    append("prefabs.f", f"oops{CONTROLS}")
    edit("maps/island.tmx", "village.tsx", CONTROLS)
    for command in COMMANDS[:5] + [COMMANDS[-2]]:
        name = next(filter(is_file_name, command))
        odd = Path(name).with_name(CONTROLS + Path(name).name)
        shutil.copy(name, odd)
        arguments = [odd if each == name else each for each in command]
        assert_no_controls(run(*arguments, "--diagnostics", form, "--verbose", status=1))


@pytest.mark.parametrize("form", ["json", "yaml", "scn.f", "tmx", "tmj"])
@pytest.mark.parametrize("escape", ["../../../../away", "..\\..\\..\\..\\away", "{}/away"])
def test_no_name_leads_out_of_the_output_folder(form, escape):
    name = escape.format(Path.cwd())
    scene = json.loads(Path("cave.json").read_text())
    scene["name"] = name
    for layer in scene["layers"]:
        layer["map"] = f"{name}{layer['index']}.stm"
    text = json.dumps(scene).replace('"bat.png"', json.dumps(name + ".png"))
    Path("cave.json").write_text(text)
    folder = Path("a/b/c/d/out")
    folder.mkdir(parents=True)
    before = set(Path().rglob("*"))
    run("scenec", "cave.json", "--out-dir", folder, "--format", form)
    made = set(Path().rglob("*")) - before
    assert made and all(folder in path.parents for path in made)
