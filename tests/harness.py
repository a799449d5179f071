"""What the tests of the real executables share."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("EDKIT_BUILD", ROOT / "build")).resolve()
TOOLS = BUILD / "tools"
TOOL_NAMES = ["edasm", "edlint", "edrun", "png2stm", "prefabdump", "scenec", "stm2png"]
SAMPLE = ROOT / "samples" / "lantern"
CORPUS = ROOT.parent / "shared" / "corpus"
# The tools are then scripts that start the Windows programs under Wine.
WINDOWS = (TOOLS / "edasm.exe").exists()

needs_links = pytest.mark.skipif(WINDOWS, reason="Wine shows a symbolic link as a plain file")
needs_devices = pytest.mark.skipif(WINDOWS, reason="Windows has no /dev and no FIFO")
needs_unix_names = pytest.mark.skipif(WINDOWS, reason="Windows ignores case and forbids <, * and |")
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus beside the checkout")


@dataclass
class Run:
    status: int
    output: bytes
    stderr: str

    @property
    def stdout(self):
        return self.output.decode()

    @property
    def diagnostics(self):
        """The list from a run with `--diagnostics json`."""
        return json.loads(self.stderr or self.stdout)["diagnostics"]


def run(tool, *arguments, status=0, stdin=b"", **options):
    """Run a tool and check its exit status, unless `status` is None."""
    command = [TOOLS / tool, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)
    result = Run(done.returncode, done.stdout, done.stderr.decode())
    assert status in (None, result.status), f"status {result.status}\n{result.stderr}"
    return result


def pixels(path):
    """A picture's size and RGBA bytes, with every clear pixel as 0, 0, 0, 0."""
    picture = Image.open(path).convert("RGBA")
    visible = picture.getchannel("A").point(lambda alpha: 255 if alpha else 0)
    clear = Image.new("RGBA", picture.size)
    return picture.size, Image.composite(picture, clear, visible).tobytes()


def shell(script, tools=TOOLS, **options):
    """Run a shell script with the tools on PATH, and return what it printed."""
    environment = {**os.environ, "PATH": f"{tools}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-euc", script],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=environment,
        text=True,
        **options,
    )
    assert done.returncode == 0, f"{script}\n{done.stdout}"
    return done.stdout


def files_in(folder):
    """The paths under a folder, without the record of outputs."""
    files = (file for file in Path(folder).rglob("*") if file.is_file() and file.name != ".edkit")
    return sorted(str(file.relative_to(folder)) for file in files)


def copy_sample(folder="."):
    shutil.copytree(SAMPLE, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build"))


def check_notices(file, runtime):
    """A package's notices cover the libraries, the system's runtime and the font."""
    text = file.read_text()
    for source in ["freetype", "giflib", "libpng1.6", "libwebp", "xfonts-terminus", runtime]:
        assert f"======== {source} " in text
    assert "SIL OPEN FONT LICENSE" in text.upper()
