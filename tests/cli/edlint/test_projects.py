"""edlint in a project: its inputs, its settings, and the files that put it into CI."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from harness import ROOT, TOOLS, run

WARNING = " ED1 1\n ED 0,3,$000E\n"
ERROR = " ED1 64,80\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def findings(*arguments, status, **options):
    done = run("edlint", "--diagnostics", "json", *arguments, status=status, **options)
    return [f"{found['severity']} {found['id']}" for found in done.diagnostics]


def test_warnings_fail_only_a_strict_run():
    write("game.asm", WARNING)
    assert findings("game.asm", status=0) == ["warning color-ignored"]
    assert findings("game.asm", "--strict", status=1) == ["error color-ignored"]


def test_each_of_many_inputs_is_checked_whatever_is_wrong_with_the_others(world):
    write("broken.asm", " ED 1,UNDEFINED\n" + ERROR)
    write("game.asm", WARNING)
    run("edasm", "-e", "game.asm", "game.lumps")
    run("edasm", "game.asm", "plain.lumps")
    Path("cut.sz0").write_bytes(Path("game.lumps").read_bytes()[:-3])
    inputs = ["broken.asm", "game.asm", "game.lumps", "plain.lumps", world, "cut.sz0", "lost.asm"]
    assert findings(*inputs, status=1) == [
        "error undefined-name",
        "error margin-out-of-range",
        "warning color-ignored",
        "warning color-ignored",
        "error no-editor-tables",
        "error no-editor-tables",
        "error truncated",
        "error missing-file",
    ]


@pytest.mark.parametrize(
    "line, count", [(" ED0 1\n", 500_001), ("; edlint: disable=menu-empty\n", 10_001)]
)
def test_a_source_past_a_limit_is_refused(line, count):
    write("game.asm", line * count)
    assert findings("game.asm", status=1) == ["error limit"]


def test_the_world_and_the_settings_are_found_from_the_source(world):
    write("game/world.asm", " ED0 _GEM,1\n ED0 99,1\n")
    write(".edlint.yaml", "rules:\n  undefined-element: note\n")
    assert findings("game/world.asm", status=1) == ["error undefined-name"]
    shutil.move(world, "game")

    expected = ["note undefined-element"]
    assert findings("game/world.asm", "--depfile", "lint.d", status=0) == expected
    assert Path("lint.d").read_text().split("\n\n")[0].replace("\\", "").split()[:4] == [
        "lint.d:",
        ".edlint.yaml",
        "game/world.asm",
        "game/world.sz0",
    ]
    assert findings("world.asm", cwd="game", status=0) == expected
    assert findings(Path("game/world.asm").resolve(), cwd="/", status=0) == expected
    source = Path("game/world.asm").read_bytes()
    assert findings("-", "--stdin-filename", "game/world.asm", stdin=source, status=0) == expected


def test_only_the_nearest_settings_apply():
    write(".edlint.yaml", "rules: {color-ignored: error, margin-out-of-range: off}")
    write("near/.edlint.yaml", "# nothing is changed here\n")
    write("other.yaml", "rules: {color-ignored: off, margin-out-of-range: warning}")
    for name in ["far/a.asm", "near/a.asm"]:
        write(name, WARNING + ERROR)
    assert findings("far/a.asm", "near/a.asm", status=1) == [
        "error color-ignored",
        "warning color-ignored",
        "error margin-out-of-range",
    ]
    assert findings("far/a.asm", "--config", "other.yaml", status=0) == [
        "warning margin-out-of-range"
    ]


@pytest.mark.parametrize(
    "settings, error",
    [
        ("rules: {colour-ignored: off}", "unknown-rule"),
        ("rule: {color-ignored: off}", "unknown-key"),
        ("rules: {color-ignored: warn}", "yaml-value"),
        ("rules: {color-ignored: }", "yaml-value"),
        ("rules: [color-ignored]", "yaml-value"),
        ("color-ignored", "yaml-value"),
        ("rules: {color-ignored: off", "yaml-syntax"),
    ],
)
def test_a_mistake_in_the_settings_is_reported_once(settings, error):
    write(".edlint.yaml", settings)
    write("a.asm", WARNING)
    write("b.asm", WARNING)
    assert findings("a.asm", "b.asm", status=1) == [f"error {error}"]


@pytest.mark.parametrize(
    "arguments",
    ["", "--dry-run a.asm", "--explain no-such-rule", "--list-rules a.asm"],
)
def test_a_bad_command_line(arguments):
    assert run("edlint", *arguments.split(), status=2).stderr.startswith("edlint: error: ")


def test_sarif_describes_the_rule_of_each_result():
    write("game.asm", WARNING + ERROR)
    done = run("edlint", "--diagnostics=sarif", "game.asm", status=1)
    (report,) = json.loads(done.stdout)["runs"]
    rules = {rule["id"]: rule for rule in report["tool"]["driver"]["rules"]}
    assert [rules[each["ruleId"]]["shortDescription"]["text"] for each in report["results"]] == [
        "a flag gives colour bits that its mode discards",
        "the text editor's margin is off the screen",
    ]
    assert max(len(rule["fullDescription"]["text"]) for rule in rules.values()) <= 1000


def test_the_pre_commit_hooks():
    write("GAME.ASM", WARNING)
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    hooks = [hook for hook in hooks if hook["id"].startswith("edlint")]
    assert [hook["id"] for hook in hooks] == ["edlint", "edlint-fix"]
    for hook in hooks:
        files = [name for name in ["GAME.ASM", "game.asm.txt"] if re.search(hook["files"], name)]
        done = run(*hook["entry"].split(), *hook["args"], *files, status=1)
        assert re.findall(r"\[(.*)\]", done.stdout) == ["color-ignored"]


def test_the_sample_workflow():
    write("game.asm", ERROR)
    workflow = yaml.safe_load((ROOT / "samples" / "ci" / "edlint.yml").read_text())
    commands = [step.get("run", "") for step in workflow["jobs"]["edlint"]["steps"]]
    environment = {**os.environ, "PATH": f"{TOOLS}:{os.environ['PATH']}"}
    annotate, write_sarif = (
        subprocess.run(["sh", "-ec", command], capture_output=True, text=True, env=environment)
        for command in commands
        if command.startswith("edlint")
    )
    assert (annotate.returncode, write_sarif.returncode) == (1, 0)
    assert annotate.stdout.startswith("::error file=game.asm,line=1,")
    assert len(json.loads(Path("edlint.sarif").read_text())["runs"][0]["results"]) == 1


@pytest.mark.parametrize("value", ["", "[off]", "{level: off}"])
def test_a_level_that_is_no_word_is_not_quoted(value):
    write(".edlint.yaml", f"rules:\n  color-ignored: {value}\n")
    write("game.asm", WARNING)
    assert "warning or error [yaml-value]" in run("edlint", "game.asm", status=1).stdout
