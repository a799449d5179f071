"""edasm's arguments, and what it does to the files around it."""

import os
import shutil
from pathlib import Path

import pytest
from harness import needs_devices, needs_unix_names, run

OK = Path(__file__).parent / "cases" / "ok"
EXPECTED = (OK / "game.out").read_bytes()


@pytest.fixture(autouse=True)
def game(in_scratch_folder):
    shutil.copy(OK / "game.asm", ".")
    shutil.copy(OK / "game.sz0", ".")


def refusal(*arguments):
    done = run("edasm", "--diagnostics", "json", *arguments, status=1)
    return [found["id"] for found in done.diagnostics if found["severity"] == "error"]


@pytest.mark.parametrize(
    "arguments",
    ["-ew -- game.asm -", "-we game.asm -o -", "-e --world=game.sz0 game.asm -"],
)
def test_flags_and_output_can_be_given_in_several_ways(arguments):
    done = run("edasm", *arguments.split())
    assert (done.output, done.stderr) == (EXPECTED, "")


@pytest.mark.parametrize("pipe", ["-", pytest.param("/dev/stdin", marks=needs_devices)])
def test_a_pipe_is_read_once(pipe):
    source = Path("game.asm").read_bytes()
    assert run("edasm", "-e", "--world", "game.sz0", pipe, "-", stdin=source).output == EXPECTED


@pytest.mark.parametrize(
    "arguments", ["game.asm", "game.asm a b", "game.asm a -o b", "game.asm -o a --out-dir b"]
)
def test_one_source_needs_one_output(arguments):
    assert "--help" in run("edasm", *arguments.split(), status=2).stderr


def test_many_sources_go_to_a_folder():
    run("edasm", OK / "events.asm", OK / "strings.asm", "--out-dir", "out")
    for name in "events", "strings":
        assert Path(f"out/{name}.lumps").read_bytes() == (OK / f"{name}.out").read_bytes()


def test_verbose_gives_the_sizes_of_both_memories():
    Path("game.asm").write_text(' MESS E,"abc"\n ED "de","f"\n')
    names = run("edasm", "-dw", "game.asm", "-").output
    assert run("edasm", "-evw", "game.asm", "out").stderr.splitlines() == [
        f"Found {names.count(b' ; 0')} element names",
        "Pass 0",
        "Pass 1",
        "Memory: 257 (editor: 642)",
        "Strings: 2/5 (editor: 3/6)",
    ]


@needs_unix_names
def test_the_world_is_found_by_the_ending_of_the_source():
    os.rename("game.asm", "GAME.ASM")
    assert refusal("-ew", "GAME.ASM", "out") == ["missing-file"]
    os.rename("game.sz0", "GAME.SZ0")
    assert run("edasm", "-ew", "GAME.ASM", "-").output == EXPECTED
    os.rename("GAME.ASM", "GAME.TXT")
    assert refusal("-ew", "GAME.TXT", "out") == ["no-world"]


def test_the_world_is_found_beside_the_name_of_standard_input():
    source = Path("game.asm").read_bytes()
    done = run("edasm", "-ew", "--stdin-filename", "game.asm", "-", "-", stdin=source)
    assert done.output == EXPECTED


def test_a_world_needs_its_element_lump():
    assert refusal("--world", OK / "game.out", "game.asm", "out") == ["missing-lump"]


def test_the_depfile_names_the_world_and_not_the_old_output():
    for _ in range(2):
        run("edasm", "-ew", "game.asm", "out", "--depfile", "out.d")
    rule = Path("out.d").read_text().replace("\\\n", "").splitlines()[0]
    assert rule.split() == ["out:", "game.asm", "game.sz0"]


@pytest.mark.parametrize("name", ["other.sz0", "backup", "backup.lumps"])
@pytest.mark.parametrize("length", [None, 60])
def test_a_world_is_never_replaced_whatever_its_name_or_state(name, length):
    world = Path("game.sz0").read_bytes()[:length]
    Path(name).write_bytes(world)
    assert refusal(OK / "empty.asm", name) == ["output-clash"]
    assert Path(name).read_bytes() == world


def test_earlier_output_is_replaced_even_if_named_like_a_world():
    run("edasm", OK / "empty.asm", "out.sz0")
    run("edasm", "-ew", "game.asm", "out.sz0")
    assert Path("out.sz0").read_bytes() == EXPECTED


def test_a_source_is_no_output_and_an_output_no_source():
    assert refusal(OK / "empty.asm", "game.asm") == ["output-clash"]
    assert refusal(OK / "empty.asm", "new.ASM") == ["output-clash"]
    assert refusal("game.sz0", "out") == ["not-a-source"]
    assert refusal(".", "out") == ["cannot-read"]
    assert sorted(os.listdir()) == ["game.asm", "game.sz0"]


@needs_devices
def test_a_full_disk_is_a_failure():
    assert "no space left" in run("edasm", OK / "empty.asm", "/dev/full", status=3).stderr


def test_the_first_error_without_a_world_names_the_option_that_reads_one():
    source = b"_MOST IS 1\n ED0 _MOSS,0\n ED0 _FERN,0\n"
    errors = run("edasm", "-e", "-", "-", stdin=source, status=1).stderr
    assert errors.count("error:") == 1 and "give -w " in errors and "'_MOST'?" in errors
