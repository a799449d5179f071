"""edrun does what the editor does, and says so where that is a defect.

The expected values in recorded/ come from the editor's own code, running.
"""

from pathlib import Path

import pytest
from harness import run

RECORDED = Path(__file__).parent / "recorded"
SCENARIO_COUNTS = {
    "colon": 30,
    "defects": 4,
    "editors": 28,
    "forms": 38,
    "lists": 9,
    "menus": 34,
    "mismatches": 13,
}
SMALL_BOARD = "board: {width: 6, height: 5}"


def run_recorded(name):
    files = [RECORDED / f"{name}.asm", "--test", RECORDED / f"{name}.yaml"]
    return run("edrun", "--diagnostics", "json", *files)


@pytest.mark.parametrize("name", SCENARIO_COUNTS)
def test_the_recorded_scenarios_pass(name):
    done = run_recorded(name)
    assert done.stdout == f"{SCENARIO_COUNTS[name]} passed, 0 failed\n"
    assert name == "defects" or done.diagnostics == []


def test_each_defect_is_a_warning_at_its_line():
    found = run_recorded("defects").diagnostics
    assert [(each["line"], each["severity"], each["id"]) for each in found] == [
        (22, "warning", "cut-string"),
        (29, "warning", "hidden-group"),
        (44, "warning", "lost-record"),
        (49, "warning", "cursor-off-board"),
    ]


def findings(lines, cursor, keys="F1", status=0):
    menus = " ED1 2\n ED 0,1,$1000\n ED1 1\n ED 0,GO,$8000\n"
    Path("game.asm").write_text(f"{menus}GO {lines}\n ED 0\n")
    options = ["--given", f"{{{SMALL_BOARD}, cursor: {cursor}}}", "--keys", keys]
    done = run("edrun", "game.asm", "--diagnostics", "json", *options, status=status)
    return [(each["line"], each["id"]) for each in done.diagnostics]


@pytest.mark.parametrize(
    "command", ["+0,+1 overcolor 1F", "-1,+0 place", "6,0 mo", "0,0:6,4 hflip", "0,0:9,9 crop"]
)
def test_a_point_off_the_board_stops_the_run(command):
    assert findings(f"ED ';',\"{command}\"", [2, 4], status=1) == [(5, "off-board")]


@pytest.mark.parametrize("command", [".~+0+1 overcolor 1F", "+0,+1 mark", "0,0:9,9/b p", "+1,- p"])
def test_the_safe_forms_are_quiet(command):
    assert findings(f"ED ';',\"{command}\"", [2, 4], "F1 F1") == []


def test_a_tile_cannot_be_placed_at_a_cursor_off_the_board():
    lines = "ED ':',\"+0,+1\"\n ED 'P',1,0"
    assert findings(lines, [2, 4], status=1) == [(5, "cursor-off-board"), (6, "off-board")]


def test_typing_past_the_edge_wraps_until_the_board_ends():
    past_the_edge = (2, "cursor-off-board")
    assert findings("ED 0", [5, 0], "F2 a b") == [past_the_edge, (2, "wrapped-cursor")]
    assert findings("ED 0", [5, 4], "F2 a b", status=1) == [past_the_edge, (2, "off-board")]


def test_a_string_is_cut_when_it_first_runs():
    assert findings("ED ':',\"color 4F\"", [0, 0]) == []
    assert findings("ED ':',\"color 4F\"", [0, 0], "F1 F1 F1") == [(5, "cut-string")]
    assert findings("ED ':',\"mark \"", [0, 0], "F1 F1") == []


@pytest.mark.parametrize("options", [[], ["-o", "screen.txt"], ["--test", "tests.yaml"]])
def test_a_font_needs_a_picture(options):
    done = run("edrun", RECORDED / "menus.asm", "--font", "any.ttf", *options, status=2)
    assert "--font" in done.stderr and ".png" in done.stderr
