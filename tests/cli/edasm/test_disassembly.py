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
    assert again == editor_lumps(lumps.read_bytes())


@pytest.fixture
def disassembly():
    lumps = run("edasm", "-e", "-", "-", stdin=b' LET A,2\n ED1 32,"Dark"').output
    return run("edasm", "--disassemble", "-", stdin=lumps).output


def test_an_edited_disassembly_still_leaves_the_program_alone(disassembly):
    edited = b"; Mine.\r\nGEM IS 3\r\n" + disassembly.replace(b"\n", b"\r\n") + b" ED0 GEM,1"
    assert run("edasm", "-e", "-", "-", stdin=edited).output.startswith(b"MEMORY.ED\0")
    assert "give -e" in run("edasm", "-", "-", stdin=edited, status=1).stderr


def test_a_disassembly_from_an_earlier_release_leaves_the_program_alone():
    stored = Path(__file__).parents[1] / "common/released/0.1.0/written/tables.asm"
    assert run("edasm", "-e", stored, "-").output.startswith(b"MEMORY.ED\0")


@pytest.mark.parametrize("code", [b" LET A,2\n", b" EV T,1,1\n", b" TA $E0\n"])
def test_a_disassembly_inside_a_game_is_assembled_with_the_game(disassembly, code):
    whole = run("edasm", "-e", "-", "-", stdin=code + disassembly).output
    assert whole == run("edasm", "-e", "-", "-", stdin=code + b' ED1 32,"Dark"').output
    assert whole.startswith(b"MEMORY\0")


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
