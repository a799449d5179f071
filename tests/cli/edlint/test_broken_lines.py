"""A line that does not assemble hides no finding on the others, and causes none."""

import re
from collections import defaultdict
from pathlib import Path

import pytest
from harness import SAMPLE, run
from lint_cases import CASES, marked, name_of

CLEAN = [SAMPLE / "lantern.asm", *sorted(CASES.glob("rules/clean-*.asm"))]
# A broken last line may be the terminator that this case lacks.
WITH_FINDINGS = sorted(set(CASES.glob("rules/*.asm")) - {CASES / "rules" / "missing-end.asm"})

DAMAGE = {
    "stray word": lambda line: line + " junk",
    "stray comma": lambda line: line + ",",
    "unknown name": lambda line: line + "+NOWHERE",
    "unknown mnemonic": lambda line: re.sub(r"(\s)(ED|IS)", r"\1XX", line, count=1),
    "no operands": lambda line: re.sub(r"(\s(ED\d?|IS)).*", r"\1", line),
    "half typed": lambda line: line[: len(line) * 2 // 3] + "\\",
}


def diagnostics_by_file(texts, *options):
    for name, text in texts.items():
        Path(name).write_text(text)
    found = defaultdict(list)
    for each in run("edlint", "--diagnostics", "json", *options, *texts, status=None).diagnostics:
        found[each["file"]].append(each)
    return found


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("source", CLEAN, ids=name_of)
def test_a_broken_line_causes_no_finding_on_another(source, damage):
    lines = [re.sub(r"(^|\s+);.*", "", line) for line in source.read_text().splitlines()]
    texts = {
        f"{index + 1}.asm": "\n".join([*lines[:index], DAMAGE[damage](line), *lines[index + 1:]])
        for index, line in enumerate(lines)
        if re.match(r"\S*\s+(ED|IS)", line)
    }
    found = diagnostics_by_file(texts)
    assert len(found) > len(texts) * 0.9
    for name, diagnostics in found.items():
        assert {f"{each['line']}.asm" for each in diagnostics} == {name}


@pytest.mark.parametrize("line", [" BOGUS 1", ' ED "open', " LET A,", " ED0 $fg"])
def test_a_broken_line_hides_no_finding_on_another(line):
    texts = {source.name: source.read_text() + line for source in WITH_FINDINGS}
    found = diagnostics_by_file(texts)
    for source in WITH_FINDINGS:
        last = texts[source.name].count("\n") + 1
        findings = sorted((each["line"], each["id"]) for each in found[source.name])
        assert [each for each in findings if each[0] != last] == marked(source)
        assert findings[-1][0] == last


BEFORE_ANY_EDITOR = " ED0 1\n {}\n ED 'H',0\n"
BEFORE_ANY_MENU = " ED1 1\n ED 1,0\n {}\n ED 'A',0,1,0\n"


@pytest.mark.parametrize("broken", ["BOGUS 1", "ED", "ED 'H',\"open", "ED2 'N',\"open"])
@pytest.mark.parametrize(
    "table, rule",
    [
        (BEFORE_ANY_EDITOR + " ED2 'N',\"a\",$0030,0,255\n ED 0", "field-too-narrow"),
        (BEFORE_ANY_EDITOR + " ED 'O',$0000\n ED2 'O',\"a\",2\n ED 0", "field-too-narrow"),
        (BEFORE_ANY_EDITOR + " ED2 'B',\"a\",0\n ED2 'B',\"b\",0\n ED 0", "field-overlap"),
        (BEFORE_ANY_EDITOR + " ED2 'B',\"~a\",0\n ED2 'B',\"~a\",1\n ED 0", "hotkey-duplicate"),
        (BEFORE_ANY_EDITOR + " ED 'O',$0000\n ED 0", "option-group-empty"),
        (BEFORE_ANY_EDITOR + " ED 'C'\n ED2 'B',\"a\",0\n ED 0", "form-item-outside-form"),
        (BEFORE_ANY_EDITOR + " ED 1,5\n ED 0", "misplaced-default"),
        (BEFORE_ANY_EDITOR + " ED 2,1,1,1,0\n ED 0", "new-board-header"),
        (BEFORE_ANY_EDITOR, "missing-end"),
        (BEFORE_ANY_MENU + " ED 0", "menu-immediate-misplaced"),
    ],
)
def test_a_broken_line_hides_no_finding_that_it_cannot_explain(table, rule, broken):
    found = diagnostics_by_file({"game.asm": table.format(broken)})["game.asm"]
    assert [each["id"] for each in found[1:]] == [rule]


def test_the_editor_after_a_broken_immediate_command_is_not_read_as_a_menu():
    tables = " ED1 1\n ED 0,PUT,\nPUT ED4 A,1\n ED 'C'\n ED 0\n"
    assert [each["line"] for each in diagnostics_by_file({"game.asm": tables})["game.asm"]] == [2]


def test_a_broken_line_may_be_the_group_of_an_option():
    form = " ED0 1\n ED 'H',0\n ED 'O',0\n ED2 'O',\"a\",1\n ED\n ED2 'O',\"b\",2\n ED 0\n"
    assert [each["line"] for each in diagnostics_by_file({"game.asm": form})["game.asm"]] == [5]


def test_a_half_typed_item_leaves_its_form_checked():
    form = " ED0 1\n ED 'H',0\n ED2 'B',\"~A\",0\n ED2 'N',\"~Ra\n ED2 'B',\"~A\",1\n ED 0\n"
    found = diagnostics_by_file({"game.asm": form})["game.asm"]
    assert [(each["line"], each["id"]) for each in found] == [
        (4, "bad-string"),
        (5, "hotkey-duplicate"),
    ]


USES_ELEMENTS = """\
 EV T,_BAT,1
 ED1 1
 ED 1,"Things:"
 ED 'B',"Bat",_BAT,0
 ED 'F',"Fan",E_FAN,_FAN+$8000
 ED 2
E_FAN ED 'Z'
 ED 0
"""


def test_a_missing_world_is_one_error():
    missing, finding = diagnostics_by_file({"game.asm": USES_ELEMENTS})["game.asm"]
    assert missing["line"] == 1 and "world" in missing["message"]
    assert (finding["line"], finding["id"]) == (7, "unknown-instruction")


def test_an_element_that_the_world_lacks_is_named_as_one(world):
    found = diagnostics_by_file({"game.asm": USES_ELEMENTS}, "--world", world)["game.asm"]
    assert found[0]["message"] == "the world has no element FAN"


# The assertion holds if PEX and GEX are as long as any instruction with such operands.
NEWER_CODE = 'NAMES STR "a;b","c"\nGO PEX A,W\n GEX W,GO\nEND ASS 3,END-GO,3\n'


def test_newer_mnemonics_stop_only_the_assembler():
    Path("game.asm").write_text(NEWER_CODE + " ED1 1\n ED 1,\"Plants\"\n ED 'M',0,1,0\n ED 2\n")
    assert run("edlint", "--strict", "game.asm").stdout == ""
    assert "Plants" in run("edrun", "--strict", "game.asm", "--keys", "F1").stdout
    errors = run("edasm", "--diagnostics", "json", "game.asm", "out.lumps", status=1).stderr
    assert errors.count("unsupported-mnemonic") == 3 and "did you mean" not in errors
