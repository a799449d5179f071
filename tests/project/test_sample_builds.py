"""The sample game builds with each of its build files, as a user would copy it."""

import os
from pathlib import Path

import pytest
from harness import copy_sample, shell
from PIL import Image, ImageOps

ASSETS = {"lantern.lumps", "prefabs.json", "village.json", "village.png", "cave.json", "cave.png"}

BUILDS = {
    "make": ("true", "make"),
    "meson": ("meson setup build", "ninja -C build"),
    "cmake": ("cmake -B build", "cmake --build build"),
    "cmake-ninja": ("cmake -B build -G Ninja", "cmake --build build"),
}


def remade_by(command):
    """The assets whose step ran. Each step rewrites its output, or else it would not change."""
    before = {name: os.stat(f"build/{name}").st_mtime_ns for name in ASSETS}
    shell(command)
    return {name for name in ASSETS if os.stat(f"build/{name}").st_mtime_ns != before[name]}


@pytest.mark.parametrize("system", BUILDS)
def test_a_changed_sheet_rebuilds_only_what_uses_it(system):
    configure, build = BUILDS[system]
    copy_sample("my game")
    os.chdir("my game")
    shell(f"{configure} && {build}")
    assert remade_by(build) == set()

    sheet = Path("data/bitmaps/tilesets/cave.png")
    ImageOps.mirror(Image.open(sheet)).save(sheet)
    assert {"cave.png"} <= remade_by(build) <= {"cave.png", "cave.json", "prefabs.json"}
    assert remade_by(build) == set()
    if system == "meson":
        assert "no work to do" in shell(build)


def test_the_sample_passes_its_own_checks():
    copy_sample()
    assert "warning" not in shell("make check")
