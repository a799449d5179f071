"""Real tables go to source and back."""

from pathlib import Path

import pytest
from harness import run

OK = Path(__file__).parent / "cases" / "ok"
WITH_TABLES = sorted(path.stem for path in OK.glob("*.args") if "-e" in path.read_text())


def editor_lumps(file):
    return file[file.rindex(b"MEMORY.ED\0"):]


@pytest.mark.parametrize("name", WITH_TABLES)
def test_the_source_gives_the_same_lumps(name):
    lumps = OK / f"{name}.out"
    run("edasm", "--strict", "--disassemble", lumps, "-o", "tables.asm")
    again = run("edasm", "--strict", "-e", "tables.asm", "-").output
    assert editor_lumps(again) == editor_lumps(lumps.read_bytes())


def test_a_world_names_its_elements_in_comments():
    tables = run("edasm", "-e", "-", "-", stdin=b" ED0 2,7").output
    world = (OK / "game.sz0").read_bytes()
    source = run("edasm", "--disassemble", "-", stdin=editor_lumps(tables) + world).stdout
    assert "; SAND has the default parameter 7" in source


def test_a_file_without_tables_says_so():
    assert "edasm -e" in run("edasm", "--disassemble", OK / "empty.out", status=1).stderr


def test_a_listing_shows_no_control_character():
    listing = run("edasm", "-", "--listing", "-", stdin=b"; \x1b[2J\n").stdout
    assert listing.endswith("; \\x1B[2J\n")
