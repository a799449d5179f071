"""Runs each folder below this one that holds a `cmd` file.

`cmd` is a shell script, run in a copy of its folder with the tools on PATH. It must print `stdout`
and `stderr` (nothing, where the file is absent) and exit with `status` (0 if absent). Each file in
`expected/` must match the one it made; pictures are compared as pixels.

With EDKIT_UPDATE=1 the three text files are rewritten from the run. Check them before committing.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import TOOLS, pixels

HERE = Path(__file__).parent
CASES = sorted(str(cmd.parent.relative_to(HERE)) for cmd in HERE.rglob("cmd"))


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = HERE / name
    shutil.copytree(case, ".", dirs_exist_ok=True)
    environment = {**os.environ, "PATH": f"{TOOLS}:{os.environ['PATH']}"}
    done = subprocess.run(["sh", "-e", "cmd"], capture_output=True, env=environment, timeout=120)

    status = f"{done.returncode}\n" if done.returncode else ""
    seen = {"stderr": done.stderr.decode(), "stdout": done.stdout.decode(), "status": status}
    for part, text in seen.items():
        file = case / part
        if os.environ.get("EDKIT_UPDATE"):
            file.unlink(missing_ok=True)
            if text:
                file.write_bytes(text.encode())
        assert text == (file.read_bytes().decode() if file.exists() else ""), part

    for expected in filter(Path.is_file, (case / "expected").rglob("*")):
        contents = pixels if expected.suffix == ".png" else Path.read_bytes
        made = expected.relative_to(case / "expected")
        assert contents(made) == contents(expected), made
