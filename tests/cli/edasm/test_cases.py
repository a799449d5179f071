"""Each source in cases/ok gives the bytes beside it; each in cases/bad fails where it says."""

import re
from pathlib import Path

import pytest
from harness import run

CASES = Path(__file__).parent / "cases"


def sources(folder):
    paths = sorted((CASES / folder).glob("*.asm"))
    return pytest.mark.parametrize("source", paths, ids=[path.stem for path in paths])


def flags(source):
    return source.with_suffix(".args").read_text().split()


@sources("ok")
def test_gives_the_expected_bytes(source):
    run("edasm", *flags(source), source, "out")
    assert Path("out").read_bytes() == source.with_suffix(".out").read_bytes()


@sources("bad")
def test_is_refused_at_its_line(source):
    line = int(re.match(r"; error on line (\d+)", source.read_text())[1])
    done = run("edasm", *flags(source), "--diagnostics", "json", source, "out", status=1)
    assert [(found["severity"], found["line"]) for found in done.diagnostics] == [("error", line)]
    assert not Path("out").exists()
