"""Each source in cases/ has exactly the findings that its `; expect:` comments name.

The marks are model-labelled.
"""

import pytest
from harness import SAMPLE, run
from lint_cases import CASES, marked, name_of

SOURCES = sorted(set(CASES.glob("*/*.asm")) - set(CASES.glob("world/*")))

# In these cases the assembler destroys the evidence.
NEED_A_SOURCE = {
    "ed2-mismatch",
    "label-tilde",
    "operand-count",
    "operand-out-of-range",
    "root-missing-value",
    "root-redefined",
    "unreferenced-table",
}


def findings(*arguments):
    done = run("edlint", "--diagnostics", "json", *arguments, status=None)
    assert done.status == any(found["severity"] == "error" for found in done.diagnostics)
    return sorted((found.get("line"), found["id"]) for found in done.diagnostics)


def is_provable_in_lumps(source):
    has_one_fault = source.parent.name == "rules"
    return not marked(source) or (has_one_fault and source.stem not in NEED_A_SOURCE)


@pytest.mark.parametrize("source", [*SOURCES, SAMPLE / "lantern.asm"], ids=name_of)
def test_a_source_has_its_marked_findings(source):
    assert findings(source) == marked(source)


@pytest.mark.parametrize("source", filter(is_provable_in_lumps, SOURCES), ids=name_of)
def test_its_lumps_have_them_too(source):
    run("edasm", "-e", source, "out.lumps")
    assert [rule for _, rule in findings("out.lumps")] == [rule for _, rule in marked(source)]


def test_the_rules_that_need_a_world(world):
    source = CASES / "world" / "elements.asm"
    assert findings("--world", world, source) == marked(source)

    # A world that holds its tables needs no other.
    world.write_bytes(world.read_bytes() + run("edasm", "-e", "--world", world, source, "-").output)
    assert [rule for _, rule in findings(world)] == sorted(rule for _, rule in marked(source))


def test_every_rule_has_a_case():
    listed = {line.split()[0] for line in run("edlint", "--list-rules").stdout.splitlines()}
    covered = {rule for source in CASES.glob("*/*.asm") for _, rule in marked(source)}
    assert len(covered) == 75
    assert listed == covered | {"unused-suppression"}
