"""What only Windows has, tried under Wine. `./dev ports windows` runs these."""

import json
import os
import pty
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from harness import BUILD, ROOT, TOOL_NAMES, TOOLS, check_notices, copy_sample, run, shell

LINUX_TOOLS = ROOT / "build/tools"
SYSTEM_DLLS = {"kernel32", "msvcrt", "shell32", "shlwapi", "user32"}
ISLAND = "maps/island.tmx"


@pytest.fixture(autouse=True)
def sample(in_scratch_folder):
    copy_sample("game")
    os.chdir("game")


@contextmanager
def mounted(device, folder):
    """Makes a folder a drive, like `q:`, or a share, like `unc/server/share`."""
    link = Path(os.environ["WINEPREFIX"], "dosdevices", device)
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(Path(folder).resolve())
    yield
    link.unlink()


def island():
    return run("stm2png", ISLAND, "-o", "-").output


def files_in(folder):
    files = filter(Path.is_file, Path(folder).rglob("*"))
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.mark.parametrize(
    "command",
    [
        "edasm -e lantern.asm -o out/a.lumps --listing out/a.lst --depfile out/a.d",
        "edlint lantern.asm --diagnostics sarif",
        "edrun lantern.asm --gallery -o out/gallery",
        "prefabdump . --sheet out/sheet.png -o out/list.txt",
        "stm2png . --scale 3 --out-dir out -j 1 -v",
        f"stm2png {ISLAND} --fit 100 -o -",
        "stm2png maps/coast.world -o out/coast.png",
        "scenec prefabs.f --out-dir out --format yaml --embed",
        "scenec . --out-dir out --format tmx",
        "scenec maps --out-dir out --format lua",
        f"scenec {ISLAND} --out-dir out --format scn.f",
        "scenec . --dump",
        "png2stm data/bitmaps/bat.png --tile 8 --sheet out/tiles.png -o out/bat.tmx",
    ],
)
def test_outputs_have_the_same_bytes_as_on_linux(command):
    results = []
    for tools in [LINUX_TOOLS, TOOLS]:
        os.mkdir("out")
        shell(f"{command} >out/stdout 2>out/stderr", tools=tools)
        results.append(files_in("out"))
        shutil.rmtree("out")
    assert any(results[0].values()) and results[0] == results[1]


@pytest.mark.parametrize("name", ["карта", "地図", "χάρτης é", "🗺"])
def test_a_name_in_any_script(name):
    shutil.copytree(".", f"../{name}")
    os.rename(f"../{name}/{ISLAND}", f"../{name}/maps/{name}.tmx")
    run("stm2png", f"../{name}/maps", "--out-dir", name, "--depfile", "d")
    assert Path(name, f"{name}.png").read_bytes() == island()
    assert f"{name}.tmx".replace(" ", "\\ ") in Path("d").read_text()
    assert f"'{name}.asm'" in run("edasm", f"{name}.asm", "-o", "out", status=1).stderr


def test_backslashes_and_drive_letters():
    with mounted("q:", "."):
        run("stm2png", r"Q:\maps\island.tmx", "--out-dir", r"q:\new\folder", cwd="/")
        found = run("edasm", r"Q:\prefabs.f", "-o", "NUL", "--diagnostics", "sarif", status=1)
    assert Path("new/folder/island.png").read_bytes() == island()
    place = json.loads(found.stderr)["runs"][0]["results"][0]["locations"][0]
    assert place["physicalLocation"]["artifactLocation"]["uri"] == "file:///Q:/prefabs.f"


def test_a_file_on_another_drive_is_named_in_full():
    os.mkdir("other")
    with mounted("r:", "."), mounted("s:", "other"):
        run("scenec", r"R:\maps\island.tmx", "-o", r"S:\island.tmj", cwd="/")
        assert run("stm2png", r"S:\island.tmj", "-o", "-", cwd="/").output == island()
    tileset = json.loads(Path("other/island.tmj").read_text())["tilesets"][0]
    assert tileset["source"] == "R:/maps/village.tsx"


def test_a_network_share():
    with mounted("unc/server/game", "."):
        run("stm2png", r"\\server\game\maps\island.tmx", "--out-dir", r"\\server\game\new\folder")
    assert Path("new/folder/island.png").read_bytes() == island()


def test_wildcards_are_expanded_without_a_shell():
    shutil.copy(ISLAND, "maps/island.tmx~")
    run("stm2png", r"maps\*.tmx", "--out-dir", "out")
    pictures = {f"{m.stem}.png" for m in Path("maps").glob("*.tmx")}
    assert set(os.listdir("out")) == {".edkit", *pictures}
    assert "[missing-file]" in run("stm2png", "*.none", "-o", "out.png", status=1).stderr


def test_a_name_typed_in_another_case_is_no_fault_of_the_map():
    assert run("stm2png", "MAPS/ISLAND.TMX", "--strict", "-o", "-").output == island()


def test_names_that_differ_in_case_are_one_file():
    assert "[output-clash]" in run("edasm", "-", "-o", "a", "--listing", "A", status=1).stderr
    Path("notes").write_text("; text\n")
    assert "[output-clash]" in run("edasm", "notes", "-o", "NOTES", status=1).stderr


def test_only_a_typed_name_may_be_a_device():
    before = set(os.listdir())
    run("stm2png", ISLAND, "-o", "NUL")
    assert set(os.listdir()) == before
    scene = json.loads(run("scenec", "data/scenes/cave.scn.f").stdout)
    Path("a.json").write_text(json.dumps({**scene, "name": "nul"}))
    assert "a device" in run("stm2png", "a.json", "--out-dir", ".", status=1).stderr


def test_pipes_carry_every_byte():
    picture = island()
    assert b"\r\n\x1a" in picture
    run("png2stm", "-", "--tile", 16, "--sheet", "s.png", "-o", "cut.tmx", stdin=picture)
    assert Path("s.png").exists()
    Path("island.png").write_bytes(picture)
    run("png2stm", "island.png", "--tile", 16, "--sheet", "b/s.png", "-o", "b/cut.tmx")
    assert Path("s.png").read_bytes() == Path("b/s.png").read_bytes()


def test_a_console_gets_colour_and_unicode():
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    command = [TOOLS / "edasm", "карта.asm", "-o", "out"]
    subprocess.run(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment, timeout=60)
    time.sleep(1)  # Wine's console is a process of its own
    os.set_blocking(ours, False)
    shown = os.read(ours, 4096).decode()
    assert "карта.asm" in shown and re.search(r"\[[0-9;]*31m", shown)


def test_the_zip():
    shell(f"'{ROOT}/packaging/make-zip' '{BUILD}' .")
    shutil.unpack_archive(*Path().glob("edkit-*-windows-x64.zip"), "zip")
    (root,) = Path("zip").iterdir()
    assert sorted(program.stem for program in root.glob("*.exe")) == TOOL_NAMES
    needed = re.findall(r"DLL Name: (\w+)", shell(f"objdump -p {root}/*.exe"))
    assert {name.lower() for name in needed} <= SYSTEM_DLLS
    shell(f"wine64 {root}/stm2png.exe {ISLAND} -o island.png")
    assert Path("island.png").read_bytes() == island()
    check_notices(root / "NOTICES.txt", "mingw-w64")

    linked = set()
    for page in root.glob("manual/*.html"):
        linked |= set(re.findall(r'href="([^"#:]+)"', page.read_text()))
    assert linked | {"index.html"} == set(os.listdir(root / "manual"))
    assert 'href="edkit.7.html"' in (root / "manual/stm2png.1.html").read_text()
    assert "\r" not in (root / "manual/edlint-rules.7.html").read_bytes().decode()
