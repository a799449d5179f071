"""A real Forth loads the scripts that scenec writes, and arrives at the compiled scene's values.

The Forth is gforth, and not the engine's VFX Forth. engine.fs stands in for the engine.
"""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import CORPUS, ROOT, SAMPLE, needs_corpus, run

pytestmark = pytest.mark.skipif(not shutil.which("gforth"), reason="gforth is not installed")
ENGINE = Path(__file__).with_name("engine.fs")
OWN_WORDS = ROOT / "share/edkit/edkit.f"
RELEASED = Path(__file__).with_name("released") / "version-1"


def raw(*values):
    return [round(value * 65536) for value in values]


def load(root, script, with_own_words):
    """The records by kind, each as its fields and its name, and the paths by slot."""
    named = re.search(r'z" (.*)" s.zobj!', script.read_text())
    objects = script.with_name(named[1] if named else script.name.replace(".scn.", ".obj."))
    files = [ENGINE, *[OWN_WORDS] * with_own_words, root / "prefabs.f", script, objects]
    command = ["gforth", *(file.resolve() for file in files), "-e", "report bye"]
    done = subprocess.run(command, cwd=root, input="", capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    records, paths = {"scene": [], "layer": [], "object": []}, {}
    for line in done.stdout.splitlines():
        kind, *words = line.split(" ", 2 if line.startswith("slot") else 67)
        if kind == "slot":
            paths[int(words[0])] = words[1]
        else:
            records[kind].append(([int(word) for word in words[:66]], words[66]))
    return records, paths


def check_object(wanted, fields, name, path_of, paths):
    assert (name.strip("[]"), fields[7]) == (wanted["prefab"].strip("[]"), wanted["id"])
    assert fields[:2] == raw(wanted["x"], wanted["y"])
    assert fields[2:4] + fields[64:66] == wanted["rect"]
    assert paths.get(fields[6]) == path_of.get(wanted["bitmap"])
    is_on = "scale" in wanted and wanted.get("transform", True)
    assert (fields[4] < 0, fields[4] >> 12 & 3) == (is_on, wanted["flip"])
    assert fields[4] & 0x7FFFC0E0 == wanted.get("flags", 0)
    if is_on:
        pivot = wanted.get("offset", [0, 0]) + wanted.get("origin", [0, 0])
        assert fields[9:16] == raw(wanted["angle"], *wanted["scale"], *pivot)
    custom = {int(offset): value for offset, value in wanted.get("custom", {}).items()}
    for offset in {*custom, *range(64, 256, 4)}:
        assert fields[offset // 4] == custom.get(offset, 0)


def check_scene(wanted, records, paths):
    path_of = {each["name"]: Path(each["path"]).name.lower() for each in wanted["bitmaps"]}
    paths = {slot: Path(path).name.lower() for slot, path in paths.items()}
    explicit = {each["slot"]: each["name"] for each in wanted["bitmaps"] if each.get("explicit")}
    assert all(paths[slot] == path_of[name] for slot, name in explicit.items())
    assert records["scene"][0][0][:2] == [wanted["width"], wanted["height"]]
    layers = {index: layer for index, layer in enumerate(records["layer"]) if layer[1]}
    assert list(layers) == [layer["index"] for layer in wanted["layers"]]
    for layer, (fields, stm) in zip(wanted["layers"], layers.values()):
        assert fields[:6] == layer["tile"] + raw(*layer["parallax"]) + layer.get("scroll", [0, 0])
        assert Path(stm).name == Path(layer["map"]).name
        assert paths[fields[6]] == path_of[layer["tileset"]]
        if layer["tileset"] in explicit.values():
            assert explicit[fields[6]] == layer["tileset"]
    assert len(records["object"]) == len(wanted["objects"])
    for each, (fields, name) in zip(wanted["objects"], records["object"]):
        check_object(each, fields, name, path_of, paths)


def check_migration(project, *options):
    """edkit.f is loaded only if scenec asks for it. Returns whether it did."""
    said = run("scenec", project, "--out-dir", "new", "--format", "scn.f", *options).stderr
    run("scenec", project, "--out-dir", "compiled", *options)
    scenes = [json.loads(file.read_text()) for file in Path("compiled").rglob("*.json")]
    assert scenes
    for wanted in scenes:
        (script,) = Path("new").rglob(wanted["name"] + ".scn.f")
        check_scene(wanted, *load(Path("new"), script, "edkit.f" in said))
    return "edkit.f" in said


def test_the_sample():
    assert check_migration(SAMPLE / "prefabs.f")


@needs_corpus
@pytest.mark.parametrize(
    "project",
    sorted(folder for folder in CORPUS.glob("scenes*/*") if folder.is_dir()),
    ids=lambda folder: folder.name,
)
def test_the_corpus(project):
    check_migration(project, "--allow-missing")


def write_game(prefabs, scene, objects):
    shutil.copytree(RELEASED / "data", "game/data")
    Path("game/prefabs.f").write_text(prefabs)
    Path("game/s.scn.f").write_text(f"scene: s 64 s.w! 48 s.h! {scene} ;scene")
    Path("game/s.obj.f").write_text(objects)


def test_slots_fractions_and_parallax_need_only_the_engines_words():
    write_game(
        "slot: bat.png 70 prefab: [bat] sprite: bat.png 16 16 1",
        "slot: tilesets/village.png 9 2 s.layer [[ tileset: tilesets/village.png 8 8"
        ' z" data/levels/far.stm" l.zstm! -1 3 p/ 2 p parallax ]]',
        'instance: [bat] at: 4.25 -0.1 ( tiled: name="Al %29" int:hp="5" ) 1 flip!',
    )
    assert not check_migration("game")


def test_a_project_that_has_the_own_words_is_not_told_of_them():
    shutil.copy(OWN_WORDS, ".")
    cave = SAMPLE / "data/scenes/cave.scn.f"
    assert run("scenec", cave, "-o", "cave.scn.f").stderr == ""


def test_every_spelling_of_earlier_versions_loads_with_the_own_words():
    wanted = json.loads((RELEASED / "stored/pond.json").read_text())
    check_scene(wanted, *load(RELEASED, RELEASED / "pond.scn.f", True))


def some_setters(dice):
    def fraction():
        return dice.choice([dice.randint(-(2**24), 2**24), dice.randint(-4, 4) * 32768])

    def decimal():
        return f"{dice.uniform(-9, 9):.{dice.randint(0, 7)}f}"

    choices = [
        f"{fraction()} {fraction()} xy!",
        f"sprite: tilesets/village.png {dice.randint(1, 64)} 16 {dice.randint(0, 9)}",
        "bitmap: bat.png",
        f"{dice.randint(-9, 9)} ix! {dice.randint(1, 99)} ih!",
        f"{dice.randint(0, 3)} flip!",
        f"custom: {dice.choice([0, -1, 2**31 - 1])} {dice.choice([64, 68, 252])}",
        f"scale: {decimal()} {decimal()}",
        f"angle: {decimal()}",
        f"sprex/ {fraction()} ofsy! {fraction()} orgx!",
        f"{fraction()} scalex!",
        f"{dice.getrandbits(32)} attr!",
        "9 bmp#!",
    ]
    return " ".join(dice.sample(choices, dice.randint(0, 4)))


@pytest.mark.parametrize("seed", range(8))
def test_random_scenes(seed):
    dice = random.Random(seed)
    prefabs = [f"prefab: [0] {some_setters(dice)}"]
    prefabs += [f"prefab: [{n}] like: [{n // 2}] {some_setters(dice)}" for n in range(1, 12)]
    layers = [
        f"{index} s.layer [[ tileset: tilesets/village.png {dice.randint(1, 32)} 8"
        f" tilemap: data/levels/far.stm {dice.randint(-9, 9)} l.scrolly!"
        f" {dice.randint(-(2**18), 2**18)} {dice.randint(0, 4)} p parallax ]]"
        for index in dice.sample(range(4), dice.randint(0, 4))
    ]
    slot = dice.choice(["", f"slot: tilesets/village.png {dice.randint(10, 63)}"])
    objects = [
        f"instance: [{dice.randrange(12)}] id: {dice.randint(-3, 99)} {some_setters(dice)}"
        for _ in range(200)
    ]
    write_game("\n".join([slot, *prefabs]), "\n".join(layers), "\n".join(objects))
    check_migration("game")
