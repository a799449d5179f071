"""The tools under Ninja, Make, Git, pre-commit and code scanning."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
import yaml
from harness import ROOT, copy_sample, run, shell
from small_maps import edit


@pytest.fixture(autouse=True)
def game(in_scratch_folder):
    copy_sample()


@pytest.mark.parametrize("output", ["z.json", "z.scn.f", "z.iol"])
def test_ninja_has_no_work_the_second_time_though_the_output_has_companions(output):
    edit("maps/village.tsx", "tilewidth", 'spacing="1" tilewidth')
    Path("build.ninja").write_text(
        "rule scene\n"
        f"  command = scenec $in --lossy --format {output[2:]} -o $out --depfile $out.d\n"
        "  depfile = $out.d\n"
        f"build out/{output}: scene maps/island.tmx\n"
    )
    shell("ninja")
    assert len(list(Path("out").iterdir())) > 2
    assert "no work to do" in shell("ninja")


STAMP_STEP = "scenec maps --pack --out-dir web -q --depfile s.d --depfile-target s && touch s"
BUILD_FILES = {
    "make": ("Makefile", f"s:\n\t{STAMP_STEP}\n-include s.d\n"),
    "ninja": ("build.ninja", f"rule r\n  command = {STAMP_STEP}\n  depfile = s.d\nbuild s: r\n"),
}


@pytest.mark.parametrize("system", BUILD_FILES)
def test_a_stamp_is_made_again_just_when_a_map_changes_or_comes(system):
    name, text = BUILD_FILES[system]
    Path(name).write_text(text)
    Path("maps/sub").mkdir()
    changes = ["true", "touch maps/reef.tmx", "cp maps/reef.tmx maps/new.tmx", "rmdir maps/sub"]
    for change in changes:
        assert "--pack" in shell(f"sleep 0.02; {change}; {system}")
        assert "--pack" not in shell(system)
    assert Path("web/new.tmj").exists()


def test_a_depfile_lists_the_folders_of_a_worlds_patterns_and_of_a_projects_scenes():
    pattern = {"regexp": r"m(\d)_(\d)\.tmx", "multiplierX": 9, "multiplierY": 9}
    Path("maps/grid.world").write_text(json.dumps({"patterns": [pattern]}))
    shutil.copy("maps/reef.tmx", "maps/m0_0.tmx")
    Path("Makefile").write_text(
        "maps/grid.png:\n\tstm2png maps/grid.world -o $@ --always-write --depfile maps/grid.d\n"
        "-include maps/grid.d\n"
    )
    for change in ["true", "sleep 0.02; cp maps/reef.tmx maps/m0_1.tmx"]:
        assert "stm2png" in shell(f"{change}; make")
        assert "stm2png" not in shell("make")
    run("scenec", "prefabs.f", "--out-dir", "out", "--depfile", "d", *["--depfile-target=a b"] * 2)
    assert Path("d").read_text().startswith("a\\ b a\\ b:")
    assert "\ndata/scenes:\n" in Path("d").read_text()


def test_a_name_that_make_takes_for_a_pattern_gets_a_warning():
    shutil.copy("lantern.asm", "a%20b.asm")
    assert "[depfile-name]" in run("edasm", "a%20b.asm", "-o", "out", "--depfile", "d").stderr


@pytest.mark.parametrize(
    "options", [["--depfile=", "-q"], ["--depfile", "-q"], ["--listing=", "x"]]
)
def test_an_option_without_its_name_takes_no_other_argument(options):
    before = set(Path().iterdir())
    assert "needs a name" in run("edasm", "lantern.asm", "-o", "out", *options, status=2).stderr
    assert set(Path().iterdir()) == before


def test_the_hooks_take_a_name_that_starts_with_a_dash():
    shutil.copy("lantern.asm", "-dash.asm")
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()):
        if hook["id"].startswith("edlint"):
            assert run(*shlex.split(hook["entry"]), *hook["args"], "-dash.asm").stdout == ""


@pytest.mark.parametrize(
    "command, file",
    [
        (["edlint", "lantern.asm", "gone.asm"], "gone.asm"),
        (["edlint", "lantern.asm", "--world", "gone.sz0"], "lantern.asm"),
        (["stm2png", "maps/island.tmx", "-o", "maps/village.tsx"], "maps/island.tmx"),
    ],
)
def test_every_sarif_result_has_a_file(command, file):
    done = run(*command, "--diagnostics", "sarif", status=1)
    (result,) = json.loads(done.stdout or done.stderr)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == file


@pytest.mark.parametrize(
    "file, line, command",
    [
        ("lantern.asm", 1, ["edasm", "lantern.asm", "-o", "out"]),
        ("lantern.asm", 4, ["edlint", "lantern.asm"]),
        ("prefabs.f", 1, ["prefabdump", "."]),
        ("maps/island.tmx", 4, ["stm2png", "maps/island.tmx", "-o", "out.png"]),
        ("maps/village.tsx", 3, ["scenec", "maps/island.tmx", "-o", "out.tmj"]),
        ("maps/coast.world", 2, ["scenec", "maps", "--check"]),
    ],
)
def test_a_merge_conflict_is_named(file, line, command):
    lines = Path(file).read_text().splitlines()
    ours = lines[line - 1]
    lines[line - 1] = f"<<<<<<< HEAD\n{ours}\n=======\n{ours}\n>>>>>>> topic"
    Path(file).write_text("\n".join(lines))
    found = run(*command, "--diagnostics", "json", status=1).diagnostics
    (note,) = [each for each in found if each["id"] == "merge-conflict"]
    assert (Path(note["file"]), note["line"], note["column"]) == (Path(file), line, 1)


def test_git_shows_a_damaged_map_as_it_is():
    Path("damaged.tmx").write_text("<map>\n<<<<<<< ours\n")
    Path(".gitattributes").write_text("*.tmx diff=edkit\n")
    git = "git -c diff.edkit.textconv='scenec --dump'"
    shown = shell(f"git init -q; {git} diff --no-index maps/island.tmx damaged.tmx || [ $? = 1 ]")
    assert "\n-  row 0: " in shown and "\n+<<<<<<< ours\n" in shown
    run("scenec", "--dump", "damaged.tmx", status=1)
