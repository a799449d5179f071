"""The options and statuses that all tools share."""

import os
import subprocess
from pathlib import Path

import pytest
from harness import SAMPLE, TOOL_NAMES, run

SOURCE = SAMPLE / "lantern.asm"
SCENE = SAMPLE / "data/scenes/cave.scn.f"

# For each tool, the arguments of a good run; the first is its input.
GOOD_RUNS = {
    "edasm": [SOURCE, "-o", "out"],
    "edlint": [SOURCE],
    "edrun": [SOURCE, "--keys", "F1", "-o", "out.png"],
    "png2stm": [SAMPLE / "data/bitmaps/bat.png", "--tile", "8", "--sheet", "s.png", "-o", "o.tmx"],
    "prefabdump": [SAMPLE / "prefabs.f", "-o", "out"],
    "scenec": [SCENE, "-o", "out.json"],
    "stm2png": [SCENE, "-o", "out.png"],
}

every_tool = pytest.mark.parametrize("tool", TOOL_NAMES)


@every_tool
def test_help_ends_with_examples(tool):
    assert f"{tool} " in run(tool, "--help").stdout.split("\nExamples:\n")[1]
    assert run(tool, "--version").stdout.startswith(f"{tool} (edkit) ")


@every_tool
def test_a_bad_command_line_is_status_2(tool):
    assert "did you mean '--verbose'?" in run(tool, "--verbos", status=2).stderr
    assert "not 'xml'" in run(tool, "--diagnostics", "xml", status=2).stderr
    assert "--help" in run(tool, status=2).stderr


@every_tool
def test_a_missing_input_is_status_1_and_writes_nothing(tool):
    good_input, *rest = GOOD_RUNS[tool]
    result = run(tool, "no-" + good_input.name, *rest, "--diagnostics", "json", status=1)
    assert [found["id"] for found in result.diagnostics] == ["missing-file"]
    assert os.listdir() == []


@every_tool
def test_the_depfile_names_the_input(tool):
    run(tool, *GOOD_RUNS[tool], "--depfile", "deps")
    assert f"{GOOD_RUNS[tool][0].name}:\n" in Path("deps").read_text()


@every_tool
def test_the_depfile_replaces_no_source(tool):
    Path("game.asm").write_text("; mine\n")
    run(tool, *GOOD_RUNS[tool], "--depfile", "game.asm", status=1)
    assert Path("game.asm").read_text() == "; mine\n"


@every_tool
def test_bash_completes_options_and_their_values(tool):
    def complete(*words):
        script = run(tool, "--completion", "bash").stdout
        call = f'COMP_WORDS=("$0" "$@"); COMP_CWORD=$#; _{tool}; echo "${{COMPREPLY[@]}}"'
        return subprocess.check_output(["bash", "-c", script + call, tool, *words], text=True)

    assert complete("--depf") == "--depfile --depfile-target\n"
    assert complete("--color", "a") == "auto always\n"


@every_tool
def test_zsh_gets_one_specification_for_each_option(tool):
    script = "_arguments() { print -rl -- $@ }\n" + run(tool, "--completion", "zsh").stdout
    specifications = subprocess.check_output(["zsh", "-fc", script], text=True).splitlines()
    assert "*--color[When to use colour]:CHOICE:(auto always never)" in specifications
    assert all(line.startswith("*") for line in specifications[2:])


def test_strict_makes_a_warning_an_error():
    Path("game.asm").write_text(" ED @\n")
    assert "warning:" in run("edasm", "-e", "game.asm", "-o", "-").stderr
    result = run("edasm", "-e", "game.asm", "-o", "-", "--strict", status=1)
    assert ("error:" in result.stderr, result.output) == (True, b"")


def test_colour_only_when_asked_for_or_on_a_terminal():
    assert "\x1b" not in run("edasm", "no.asm", "-o", "out", status=1).stderr
    assert "\x1b[" in run("edasm", "no.asm", "-o", "out", "--color=always", status=1).stderr


def test_standard_input_can_be_named():
    result = run("edasm", "-", "-o", "out", "--stdin-filename", "a.asm", stdin=b" NO 1", status=1)
    assert result.stderr.startswith("a.asm:1:2: error:")
