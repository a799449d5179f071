"""--fix changes what has one right answer, and no other byte."""

import os
import subprocess
from pathlib import Path

import pytest
from harness import needs_links, run

MENU = " ED1 1\n ED 1,\"Items:\"\n{}\n ED 2\n"
FORM = " ED0 1\n ED 'H',\"Form\"\n{}\n ED 0\n"
EDITOR = " ED0 1\n ED4 A,1\n{}\n ED 0\n"
LAUNCH = " ED1 1\n ED 1,0\n ED 'A',0,GO,$8100\n ED 'B',0,GO,$8100\n ED 2\n{}\n ED 0\n"
ITEM = " ED 'G',\"Gem\",3,0"
SLIP = MENU.format(" ED 'g',\"Gem\",3,0")
MENDED = MENU.format(ITEM)


def fixed(text, status=None):
    source = Path("game.asm")
    source.write_bytes(text.encode("latin-1"))
    run("edlint", "--fix", source, status=status)
    return source.read_bytes().decode("latin-1")


@pytest.mark.parametrize(
    "frame, before, after",
    [
        (MENU, " ED 'g',\"g\",3,0 ; 'g'", " ED 'G',\"g\",3,0 ; 'g'"),
        (MENU, " ED 'a',\"A\",3,0,'b',\"B\",3,0", " ED 'A',\"A\",3,0,'B',\"B\",3,0"),
        (MENU, " ED2 'g',\"Gem\",3,0", ITEM),
        (" ED1 1\n ED 1,0\n" + ITEM + "\n{}\n", " ED 0", " ED 2"),
        (FORM, "BOX\tED 'B',\"~Lit\",0", "BOX\tED2 'B',\"~Lit\",0"),
        (FORM, " ED 'C', \"Look\",$70", " ED2 'C',\"Look\",$70"),
        (FORM, " ED2 'H',\"More\"", " ED 'H',\"More\""),
        (EDITOR, " ED2 '@',\"@@BATS\",2", " ED '@',\"BATS\",2"),
        (EDITOR, " ED ':',\"`A,`A\"", " ED ';',\"`A,`A\""),
        (EDITOR, " ED ':',\"color 4F\"", " ED ';',\"color 4F\""),
        (EDITOR, " ED $3A,\"[Gem] mark\"", " ED $3B,\"[Gem] mark\""),
        (EDITOR, " ED ':',\"+2,- color 4F\"", " ED ';',\".~+2-1 color 4F\""),
        (EDITOR, " ED3 $a,$b,$c,$d,$e,$fF,1,$1e ; $f", " ED3 $A,$B,$C,$D,$E,$FF,1,$1E ; $f"),
        (EDITOR, " LET A,$ff\n ed 'E'", " LET A,$FF\n ED 'E'"),
        (" ED0 1\n{}", "\tED 'E' ; text", "\tED 'E' ; text\n\tED 0"),
        (" ED0 1\r\n{}\r\n", "GO  ED 'E'", "GO  ED 'E'\r\n    ED 0"),
        (" ED1 1\n ED 1,0\n{}\n", ITEM, ITEM + "\n ED 2"),
        (FORM, " ED0 2\n ED 'H',0", " ED 0\n ED0 2\n ED 'H',0"),
        (LAUNCH, "GO:\n\n\tED 'E'", "\nGO:\tED 'E'"),
        (LAUNCH, "GO ; why\n      ED 'E'", " ; why\nGO    ED 'E'"),
    ],
)
def test_a_repair(frame, before, after):
    assert fixed(frame.format(before), status=0) == frame.format(after)


@pytest.mark.parametrize(
    "text",
    [
        MENU.format(" ED 'g',\"Gate\",3,0\n" + ITEM),
        MENU.format(" ED 'g',\"Gate\",3,0\n ED 'g',\"Gem\",3,0"),
        MENU.format(" ED '?',\"Help\",3,0"),
        "KEY IS 'g'\n" + MENU.format(" ED KEY,\"Gem\",3,0"),
        MENU.format(" ED2 'G',\"~Gem\",3,0"),
        MENU.format(ITEM + "\n ED 0\n ED 'W',\"Wall\",2,0"),
        FORM.format(" ED 'N',\"Size\",$70"),
        FORM.format(" ED 'B',0,0"),
        EDITOR.format(" ED ':',\"`Z\""),
        EDITOR.format(" ED '@',\"@\",1"),
        " ED1 1\n ED 1,4\n ED 'E'\n ED 0\n",
        EDITOR.format(" ED ':',\"-1,+0 place\""),
        EDITOR.format(" ED ':',\"+1,+0\""),
        EDITOR.format(" ED4 A,$fg"),
        LAUNCH.format("GO\n ED 'E'") + " GOTO A,GO\n",
        LAUNCH.format("GO\nGO2 ED 'E'"),
        " ED0 1\n ED 'E'\n ED 'Z'\n",
        " ED0 1\n ED 'E'\n ED1 1,$281\n ED 0,3,0\n",
    ],
)
def test_a_mistake_with_no_single_answer_stays(text):
    assert fixed(text, status=1) == text


def test_every_other_byte_stays():
    def saved_on_windows(text):
        return "\xEF\xBB\xBF; caf\xE9 \t\r\n" + text.replace("\n", " \r\n").rstrip()

    assert fixed(saved_on_windows(SLIP), status=0) == saved_on_windows(MENDED)


def test_repairs_are_written_although_other_errors_remain():
    assert fixed(SLIP + " ED1 64,99\n", status=1) == MENDED + " ED1 64,99\n"
    assert fixed(SLIP + " BOGUS\n", status=1) == MENDED + " BOGUS\n"


def test_a_silenced_finding_is_not_repaired():
    silenced = "; edlint: disable-file=menu-key-invalid\n" + SLIP
    assert fixed(silenced, status=0) == silenced
    Path(".edlint.yaml").write_text("rules: {menu-key-invalid: off}")
    assert fixed(SLIP, status=0) == SLIP


@needs_links
def test_links_permissions_and_clean_files_are_kept():
    Path("real.asm").write_text(SLIP)
    os.chmod("real.asm", 0o640)
    os.symlink("real.asm", "link.asm")
    Path("clean.asm").write_text(MENDED)
    os.utime("clean.asm", (1, 1))
    run("edlint", "--fix", "link.asm", "real.asm", "clean.asm")
    assert Path("link.asm").is_symlink() and Path("real.asm").read_text() == MENDED
    assert os.stat("real.asm").st_mode & 0o777 == 0o640
    assert os.stat("clean.asm").st_mtime == 1


@pytest.mark.parametrize("text, status", [(SLIP, 0), (MENDED, 0), (" BOGUS\n", 1)])
def test_standard_input_is_a_filter(text, status):
    done = run("edlint", "--fix", "-", stdin=text.encode(), status=status)
    assert done.stdout == text.replace(SLIP, MENDED)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_dry_run_prints_a_patch_and_changes_nothing(line_end):
    text = "\ufeff" + SLIP + ";\n" * 9 + " ED1 2\n ED 1,0\n ED 'w',\"Wall\",2,0\n ED 0"
    before = text.replace("\n", line_end).encode()
    source = Path("my game.asm")
    source.write_bytes(before)

    done = run("edlint", "--fix", "--dry-run", "--diagnostics", "json", source, status=1)
    assert source.read_bytes() == before
    assert len(done.diagnostics) == 3
    assert done.stdout.count("@@ -") == 2

    subprocess.run(["patch", "-p0", "--binary", "--fuzz=0"], input=done.output, check=True)
    assert source.read_bytes() == before.replace(b"'g'", b"'G'").replace(b"'w'", b"'W'")[:-1] + b"2"


def test_a_dry_run_shows_lines_that_come_and_go():
    before = (LAUNCH.format("GO\n ED 'E'") + ";\n" * 9 + " ED0 1\n ED 'C'").encode()
    source = Path("game.asm")
    source.write_bytes(before)
    patch = run("edlint", "--fix", "--dry-run", source, status=1).output
    subprocess.run(["patch", "-p0", "--fuzz=0"], input=patch, check=True)
    assert source.read_bytes() == before.replace(b"GO\n ED", b"GO ED") + b"\n ED 0"
