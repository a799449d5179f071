"""The sources in cli/edlint/cases, and the findings that their `; expect:` comments name."""

import re
from pathlib import Path

CASES = Path(__file__).parent / "cli" / "edlint" / "cases"


def marked(source):
    marks = (re.search(r"; expect: (.*)", line) for line in source.read_text().splitlines())
    lines = enumerate(marks, start=1)
    return sorted((line, rule) for line, mark in lines if mark for rule in mark[1].split(", "))


def name_of(source):
    return f"{source.parent.name}/{source.stem}"
