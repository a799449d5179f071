"""A folder means the same in every tool and job, and an output stays in its input's family."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import ldtk_files
import pytest
from harness import SAMPLE, TOOLS, WINDOWS, copy_sample, files_in, needs_links, run
from small_maps import put, write_stm
from two_maps import put_map, put_two_maps

OUT = ["--out-dir", "out"]
JOBS = {
    "draw": ["stm2png", *OUT],
    "convert": ["scenec", *OUT],
    "tmj": ["scenec", "--format", "tmj", *OUT],
    "embed": ["scenec", "--format", "tmj", "--embed", *OUT],
    "lua": ["scenec", "--format", "lua", *OUT],
    "pack": ["scenec", "--pack", *OUT],
    "check": ["scenec", "--check", "-v"],
    "dump": ["scenec", "--dump"],
    "diff": ["scenec", "--diff", "empty"],
}
every_job = pytest.mark.parametrize("job", JOBS)


@pytest.fixture(autouse=True)
def maps(in_scratch_folder):
    put_two_maps()
    os.mkdir("empty")


def count_maps(job, *arguments):
    """How many maps and scenes the job takes the arguments for."""
    shutil.rmtree("out", ignore_errors=True)
    done = run(*JOBS[job], *arguments, status=1 if job == "diff" else 0)
    assert "error" not in done.stderr
    if job == "check":
        return sum(map(int, re.findall(r"(\d+) (?:map|scene)", done.stderr.split("checked")[1])))
    if job in ["dump", "diff"]:
        heading = r"^(?:file '(?!.*world).*'|map '.*: added|scene\b)"
        return len(re.findall(heading, done.stdout, re.MULTILINE))
    return sum(not re.search(r"-\w{8}\.|\.world|\.images", name) for name in files_in("out"))


@every_job
def test_a_script_hides_no_map(job):
    copy_sample("game")
    assert count_maps(job, "game") == 5
    assert job == "diff" or count_maps(job, "game/prefabs.f") == 2
    assert count_maps(job, "game", "--exclude", "cave.scn.f", "--exclude", "maps/reef.*") == 3


@every_job
def test_what_is_no_level_is_left_out(job):
    ldtk_files.write_project("maps/isle.ldtk", [ldtk_files.level("L", (8, 8), [])])
    backup = "maps/isle/backups/0a1b2c3d-0000-11ef-8000-000000000001_2026-03-04_10-11-12"
    put(f"{backup}/isle.ldtk", "damaged")
    put("maps/.hidden/c.tmx", "damaged")
    put_map("maps/rule.tmx", layers=["Input_ground", "output2_walls"])
    put_map("maps/2026-03-04_10-11-12/c.tmx", layers=["input", "output"])
    put("maps/package.json", '{"name": "game", // a comment\n}')
    put("maps/layout.xml", "<layout/>")
    shutil.copy(SAMPLE.parent / "artists/lamp.aseprite", "maps")
    write_stm("maps/layer.stm", [0])
    assert count_maps(job, "maps") == 4


@every_job
@pytest.mark.parametrize("settings", [".scenec.yaml", "maps/.scenec.yaml", "maps/.scenec.yml"])
def test_the_settings_exclude_in_every_job(job, settings):
    put("maps/drafts/d.tmx", "damaged")
    put_map("maps/sub/c.old.tmx")
    put(settings, 'exclude: [drafts, "*.old.tmx"]')
    assert count_maps(job, "maps") == 2


@every_job
@pytest.mark.parametrize("pattern", ["drafts/", "sub/drafts", "./maps/sub/drafts", "**/d.tm?"])
def test_the_option_excludes_in_every_job(job, pattern):
    put("maps/sub/drafts/d.tmx", "damaged")
    assert count_maps(job, "maps", "--exclude", pattern) == 2


def test_what_is_named_is_drawn_though_it_is_excluded():
    put_map("maps/drafts/d.tmx")
    put("maps/.scenec.yaml", "exclude: drafts")
    assert count_maps("draw", "maps/drafts") == count_maps("draw", "maps/drafts/d.tmx") == 1


@every_job
def test_doubtful_settings_are_an_error(job):
    put("maps/.scenec.yaml", "exlude: [drafts]")
    assert "[unknown-key]" in run(*JOBS[job], "maps", status=1).stderr
    put("maps/.scenec.yml", "exclude: [drafts]")
    assert "[two-settings]" in run(*JOBS[job], "maps", status=1).stderr


JSON_MAP = '{"compressionlevel":-1,"height":1,"infinite":false,"layers":[],"tilewidth":4}'
DAMAGED = {
    "conflict.json": f"<<<<<<< ours\n{JSON_MAP}\n=======\n{JSON_MAP}\n>>>>>>> theirs\n".encode(),
    "pointer.json": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
    "cut.json": JSON_MAP[:40].encode(),
    "cut-early.json": JSON_MAP[:6].encode(),
    "utf16.json": JSON_MAP.encode("utf-16"),
    "cut.xml": b'<?xml version="1.0" encoding="UTF-8"?>\n<',
    "cut.world": b'{"maps": [',
}


@every_job
def test_what_may_be_a_map_is_never_passed_over(job):
    for name, contents in DAMAGED.items():
        Path("maps", name).write_bytes(contents)
    said = run(*JOBS[job], "maps", status=1).stderr
    assert [name for name in DAMAGED if name not in said] == []
    assert "[merge-conflict]" in said and not Path("out").exists()


@every_job
@needs_links
def test_a_link_that_leads_nowhere_is_an_error(job):
    os.symlink("gone.tmx", "maps/c.tmx")
    assert "maps/c.tmx: error" in run(*JOBS[job], "maps", status=1).stderr


@every_job
@pytest.mark.parametrize("mode", [0o000, 0o444])
@pytest.mark.skipif(WINDOWS, reason="Windows has no such modes")
def test_a_folder_that_cannot_be_read_is_an_error(job, mode):
    put_map("maps/sub/c.tmx")
    os.chmod("maps/sub", mode)
    # Without these two capabilities, root obeys a folder's mode too.
    drop = "-dac_override,-dac_read_search"
    as_anyone = ["setpriv", f"--bounding-set={drop}"] if os.geteuid() == 0 else []
    tool, *options = JOBS[job]
    done = subprocess.run([*as_anyone, TOOLS / tool, *options, "maps"], capture_output=True)
    os.chmod("maps/sub", 0o755)
    assert done.returncode == 1 and b"[cannot-read]" in done.stderr


def test_an_output_folder_hides_only_the_runs_own_outputs():
    put_map("maps/web/handmade.tmx")
    shutil.copytree("maps", "old")
    assert run("scenec", "--diff", "old", "maps", "--out-dir", "maps/web").stdout == ""
    run("scenec", "maps", "--out-dir", "maps/web")
    os.rename("maps/b.tmx", "maps/c.tmx")
    run("scenec", "maps", "--out-dir", "maps/web", "--prune")
    run("scenec", "maps", "--out-dir", "maps/web", "--format", "lua")
    made = [f"{name}.{form}" for name in ["a", "c", "web/handmade"] for form in ["lua", "tmj"]]
    assert files_in("maps/web") == sorted([*made, "handmade.tmx", "summary.md"])


def test_a_world_comes_along_without_its_excluded_maps():
    places = [{"fileName": f"{name}.tmx", "x": 8 * x, "y": 0} for x, name in enumerate("ab")]
    put("maps/all.world", json.dumps({"maps": places}))
    assert "[left-behind]" in run("scenec", "maps", *OUT, "--exclude", "b.tmx").stderr
    assert files_in("out") == ["a.tmj", "all.world"]
    (place,) = json.loads(Path("out/all.world").read_text())["maps"]
    assert place["fileName"] == "a.tmj"
    run("scenec", "maps", "--out-dir", "maps")


@pytest.mark.parametrize("name", ["maps/island.tmx", "farm.ldtk", "lamp.aseprite", "pond.pmp"])
def test_plain_json_is_tileds_for_all_but_a_scene(name):
    source = (SAMPLE if "/" in name else SAMPLE.parent / "artists") / name
    run("scenec", source, *OUT)
    first = min(Path("out").rglob("*.tmj"))
    one = ["--scene", first.stem]
    run("scenec", source, *one, "-o", "a.json")
    for file in [first, Path("a.json")]:
        assert json.loads(file.read_text())["type"] == "map"


def test_a_scene_is_compiled_and_a_map_only_on_request():
    scene = SAMPLE / "data/scenes/cave.scn.f"
    assert json.loads(run("scenec", "maps/a.tmx").stdout)["type"] == "map"
    assert json.loads(run("scenec", scene).stdout)["format"] == "edkit-scene"
    run("scenec", "maps/a.tmx", "--format", "json", "-o", "a.json")
    assert json.loads(Path("a.json").read_text())["format"] == "edkit-scene"
    run("scenec", scene, "maps", *OUT)
    assert files_in("out") == ["a.tmj", "b.tmj", "cave.json"]
