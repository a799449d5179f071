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


@pytest.mark.parametrize("mnemonic", ["STR", "PEX", "GEX"])
def test_a_newer_mnemonic_is_no_typing_mistake(mnemonic):
    (found,) = diagnostics_by_file({"game.asm": f" {mnemonic} A,1"})["game.asm"]
    assert found["id"] == "unsupported-mnemonic" and "did you mean" not in found["message"]
