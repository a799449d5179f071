"""edrun on the sample game: its outputs, and its refusals."""

import gzip
import html.parser
import io
import re
import shutil
from pathlib import Path

import pytest
from harness import ROOT, SAMPLE, run
from PIL import Image, PcfFontFile

FONTS = Path("/usr/share/fonts/X11/misc")


@pytest.fixture(autouse=True)
def lantern(in_scratch_folder):
    for name in ["lantern.asm", "editor-tests.yaml"]:
        shutil.copy(SAMPLE / name, name)


def test_the_sample_passes_its_scenarios():
    done = run("edrun", "lantern.asm", "--test", "editor-tests.yaml", "--strict")
    assert re.fullmatch(r"\d\d passed, 0 failed\n", done.stdout) and not done.stderr


def test_a_source_and_its_lumps_show_the_same_screen():
    run("edasm", "-e", "lantern.asm", "lantern.lumps")
    screens = [run("edrun", name, "--keys", "F1 C Alt+k").stdout.splitlines()[:25]
               for name in ["lantern.asm", "lantern.lumps"]]
    assert screens[0] == screens[1] and screens[0][1] == "The chest holds:"


def test_every_character_is_that_of_code_page_437():
    tiles = ", ".join(f"{{at: [{code % 32}, {code // 32}], main: {{kind: LETTER, param: {code}}}}}"
                      for code in range(256))
    given = f"{{board: {{width: 33, height: 8}}, tiles: [{tiles}]}}"
    rows = run("edrun", "lantern.asm", "--given", given).stdout.splitlines()
    shown = "".join(row[:32] for row in rows[:8])
    standard = bytes([*range(32, 127), *range(128, 255)])
    assert shown[32:127] + shown[128:255] == standard.decode("cp437")
    assert shown[:32].isprintable() and shown[0] + shown[255] == "  "


def test_colour_changes_no_character():
    plain = run("edrun", "lantern.asm", "--keys", "F1").stdout
    colored = run("edrun", "lantern.asm", "--keys", "F1", "--color", "always").stdout
    assert "\x1b" not in plain and "\x1b[38;5;231;48;5;19mThings:" in colored
    stripped = re.sub(r"\x1b\[[\d;]*m", "", colored)
    assert [line.rstrip() for line in stripped.splitlines()] == plain.splitlines()


def test_the_picture_has_the_fonts_glyphs_in_the_palettes_colours():
    run("edrun", "lantern.asm", "--keys", "F1", "-o", "menu.png")
    picture = Image.open("menu.png").convert("RGB")
    assert picture.size == (640, 350)
    with gzip.open(FONTS / "ter-u14b_iso-8859-1.pcf.gz") as file:
        glyphs = PcfFontFile.PcfFontFile(io.BytesIO(file.read())).glyph
    for column, letter in enumerate(b"Things:", 27):
        cell = picture.crop((8 * column, 28, 8 * column + 8, 42))
        inked = [(255, 255, 255) if ink else (0, 0, 170) for ink in glyphs[letter][3].getdata()]
        assert list(cell.getdata()) == inked


def test_another_font_brings_its_size():
    run("edrun", "lantern.asm", "--font", FONTS / "ter-u16n_unicode.pcf.gz", "-o", "tall.png")
    assert Image.open("tall.png").size == (640, 400)
    refused = run("edrun", "lantern.asm", "--font", "lantern.asm", "-o", "x.png", status=1)
    assert "bad-font" in refused.stderr


def test_the_outputs_ending_picks_its_form():
    run("edrun", "lantern.asm", "--keys", "F2", "-o", "MENU.TXT")
    assert Path("MENU.TXT").read_text() == run("edrun", "lantern.asm", "--keys", "F2").stdout
    assert run("edrun", "lantern.asm", "-o", "-").output.startswith(b"\x89PNG")


class Page(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.pictures, self.text = set(), [], ""
        self.feed(Path(path).read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.pictures.append(dict(attributes))

    def handle_data(self, data):
        self.text += data


def test_the_gallery_is_its_page_and_the_pictures_that_keys_give():
    run("edrun", "lantern.asm", "--gallery", "-o", "out/")
    pictures = [picture["src"] for picture in Page("out/index.html").pictures]
    written = sorted(path.name for path in Path("out").iterdir())
    assert written == sorted([*pictures, "index.html", ".edkit"])
    for keys, name in [("F7", "menu-f7.png"), ("F2 B", "form-f2-b.png")]:
        pressed = run("edrun", "lantern.asm", "--keys", keys, "-o", "-")
        assert Path("out", name).read_bytes() == pressed.output


def test_labels_stay_text_in_the_page_and_in_the_terminal():
    label = '<b>Tom & "Jo"</b>'
    Path("odd.asm").write_text(
        ' ED1 1\n ED 1,"<b>Tom & \\"Jo\\"</b>"\n ED \'/\',"\\x1B[1m",3,0\n ED 2\n'
        ' ED0 3\n ED \'@\',"\\x1B",1\n ED \'H\',"\x1b"\n ED 0\n')
    run("edrun", "odd.asm", "--gallery", "-o", "out")
    page = Page("out/index.html")
    assert page.pictures[0] == {"src": "menu-f1.png", "alt": label} and page.text.count(label) == 2
    assert page.pictures[1]["src"] == "form-f1--.png"
    for keys in ["F1", "F1 /"]:
        assert "\x1b" not in run("edrun", "odd.asm", "--keys", keys, "--trace").stdout


def test_a_table_cannot_reach_a_file():
    Path("save.asm").write_text(' ED1 1\n ED 0,GO,$8000\nGO ED \':\',"export saved"\n ED 0\n')
    run("edrun", "save.asm", "--keys", "F1")
    assert not Path("saved").exists()


def test_a_stop_writes_nothing():
    Path("bad.asm").write_text(" ED1 1\n ED 0,3,0\n ED0 3\n ED 'Z'\n")
    for mode in [["--keys", "F1", "-o", "out.png"], ["--gallery", "-o", "out"]]:
        assert run("edrun", "bad.asm", *mode, status=1).stderr.startswith("bad.asm:4:")
    assert not list(Path().glob("out*"))


@pytest.mark.parametrize("arguments", [
    ["--keys", "F1 Enter"],
    ["--gallery"],
    ["--gallery", "-o", "out", "--keys", "F1"],
    ["--test", "editor-tests.yaml", "--keys", "F1"],
    ["-o", "menu.jpg"],
    ["--trace", "-o", "-"],
    ["--board", "65536"],
])
def test_a_command_line_that_makes_no_sense_is_refused(arguments):
    assert not run("edrun", "lantern.asm", *arguments, status=2).output


def test_tables_with_no_lint_error_never_stop_a_gallery():
    cases = sorted((ROOT / "tests" / "cli" / "edlint" / "cases" / "rules").glob("*.asm"))
    accepted = [case for case in cases if run("edlint", case, status=None).status == 0]
    assert len(accepted) > 30
    for case in accepted:
        run("edrun", case, "--gallery", "-o", case.stem)


def test_elements_are_named_in_a_menu_that_is_one_long_line():
    roots = "".join(f" ED1 {number}\n" for number in range(1, 25))
    items = ",".join(["'A',0,3,0"] * 16000 + ["'B',0,GEM,0"])
    Path("long.asm").write_text(f"GEM IS 4\n{roots} ED 1,0\n ED {items}\n ED 2\n")
    assert "kind GEM (4)" in run("edrun", "long.asm", "--keys", "F1 B").stdout


def test_kinds_are_found_and_hinted_at_among_many_constants():
    constants = "".join(f"NAME{number} IS 3\n" for number in range(50_000))
    Path("many.asm").write_text(constants + "DOOR IS 5\n ED0 DOOR,1\n")
    scenario = "- {{given: {{brush: {{kind: {}}}}}, expect: {{brush: {{kind: 3}}}}}}\n"
    Path("many.yaml").write_text(
        (scenario.format("NAME49999") + scenario.format("DOOOR")) * 1000)
    done = run("edrun", "many.asm", "--test", "many.yaml", status=1)
    assert done.stdout == "1000 passed, 1000 failed\n" and "did you mean 'DOOR'?" in done.stderr


def test_a_trace_shows_each_instruction_of_a_line_once():
    Path("line.asm").write_text(" ED1 1\n ED 0,GO,$8000\nGO ED 'S',1, 'E',0 ; all three\n")
    lines = run("edrun", "line.asm", "--keys", "F1", "--trace").stdout.splitlines()
    assert [line for line in lines if line.startswith("line.asm:3:")] == [
        "line.asm:3: ED 'S',1", "line.asm:3: ED 'E'", "line.asm:3: ED 0"]


def test_a_broken_file_of_scenarios_does_not_stop_the_others():
    Path("broken.yaml").write_text("- [")
    Path("good.yaml").write_text("- oops\n- expect: {cursor: [0, 0]}\n")
    tests = [f"--test={name}.yaml" for name in ["lost", "broken", "good"]]
    done = run("edrun", "lantern.asm", *tests, status=1)
    assert done.stdout == "1 passed, 1 failed\n"
    assert re.findall(r"error: .*\[(.*)\]", done.stderr) == [
        "missing-file", "yaml-syntax", "yaml-value"]
    assert not run("edrun", "lantern.asm", tests[0], status=1).stdout


def test_a_given_size_drops_the_xy_records_with_their_tiles():
    Path("new.asm").write_text(" ED1 65\n ED 2,9,9,1,0\n ED 'S',1\n ED 'P',3,$0800\n ED 0\n")
    given = "{board: {width: 5}, main: {stat: 1}}"
    assert ", records 1\n" in run("edrun", "new.asm", "--new-board", "--given", given).stdout
