"""scenec --diff on repainted art and with --out-dir, and the samples for CI."""

import base64
import html
import json
import os
import random
import re
import shutil
from pathlib import Path

import pytest
import yaml
from harness import ROOT, files_in, copy_sample, needs_unix_names, pixels, run, shell
from PIL import Image
from small_maps import edit

SIDE = 20
COLORS = ["navy", "teal", "gray", "purple"]
RED, GREEN, YELLOW = (255, 48, 48, 255), (48, 255, 48, 255), (255, 224, 0, 255)


def put_map(path, cells=None, more=""):
    """Tile 1 everywhere but in `cells`."""
    gids = ((cells or {}).get((x, y), 1) for y in range(SIDE) for x in range(SIDE))
    size = f'width="{SIDE}" height="{SIDE}"'
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(
        f'<map {size} tilewidth="8" tileheight="8">'
        f'<tileset firstgid="1" source="{"../" * (path.count("/") - 1)}t.tsx"/>'
        f'<layer name="ground" {size}><data encoding="csv">{",".join(map(str, gids))}</data>'
        f"</layer>{more}</map>"
    )


def repaint(path, *place):
    picture = Image.open(path).convert("RGBA")
    picture.putpixel(place, (1, 2, 3, 255))
    picture.save(path)


@pytest.fixture(autouse=True)
def two_trees(in_scratch_folder):
    sheet = Image.new("RGBA", (19, 19))
    for tile, color in enumerate(COLORS):
        sheet.paste(Image.new("RGBA", (8, 8), color), (1 + tile % 2 * 9, 1 + tile // 2 * 9))
    for side in "old", "new":
        put_map(f"{side}/a.tmx", {(2, 2): 4, (3, 2): 4})
        put_map(f"{side}/sub/b.tmx")
        sheet.save(f"{side}/t.png")
        Path(f"{side}/t.tsx").write_text(
            '<tileset name="t" tilewidth="8" tileheight="8" margin="1" spacing="1">'
            '<image source="t.png"/></tileset>'
        )


def changes(*options, status=1):
    return run("scenec", "--diff", "old", "new", *options, status=status).stdout.splitlines()


def review(*options, status=1):
    changes("--out-dir", "review", *options, status=status)
    return Path("review/summary.md").read_text()


def halves(path):
    picture = Image.open(path).convert("RGBA")
    width = (picture.width - 8) // 2
    return [picture.crop((x, 0, x + width, picture.height)) for x in (0, width + 8)]


def test_a_repainted_tile_changes_only_the_maps_that_show_it():
    repaint("new/t.png", 17, 17)
    assert changes() == ["a: layer 'ground': changed", "  tile t:3: repainted, in 2 cells"]


def test_other_pixels_and_other_bytes_are_no_change():
    for place in (10, 1), (9, 9), (0, 0):
        repaint("new/t.png", *place)
    Image.open("new/t.png").save("new/t.png", compress_level=0)
    assert changes(status=0) == []


def test_exactly_the_maps_whose_pictures_change_are_listed():
    dice = random.Random(1)
    for side in "old", "new":
        for tile in range(1, 5):
            put_map(f"{side}/only{tile}.tmx", {(x, y): tile for x in range(20) for y in range(20)})
    run("stm2png", "old", "--out-dir", "before")
    names = [str(file.relative_to("before"))[:-4] for file in Path("before").rglob("*.png")]
    for _ in range(4):
        shutil.copy("old/t.png", "new")
        for _ in range(2):
            repaint("new/t.png", dice.randrange(19), dice.randrange(19))
        run("stm2png", "new", "--out-dir", "after")
        listed = {line.split(":")[0] for line in changes(status=None) if line[0] != " "}
        assert listed == {n for n in names if pixels(f"before/{n}.png") != pixels(f"after/{n}.png")}


def test_frames_objects_and_image_layers_can_be_repainted():
    animation = '<tile id="2"><animation><frame tileid="1" duration="9"/></animation></tile>'
    more = (
        '<imagelayer name="sky"><image source="t.png"/></imagelayer>'
        '<objectgroup><object id="1" gid="3"/><object id="2" gid="4"/></objectgroup>'
    )
    for side in "old", "new":
        edit(f"{side}/t.tsx", "</tileset>", animation + "</tileset>")
        put_map(f"{side}/a.tmx", more=more)
    repaint("new/t.png", 10, 1)
    assert changes() == [
        "a: layer 'sky': changed",
        "  image: repainted",
        "a: object 1: changed",
        "  image: repainted",
    ]


def test_an_embedded_sheet_is_compared_by_its_tiles_and_never_printed():
    repaint("new/t.png", 17, 17)
    for side in "old", "new":
        text = base64.b64encode(Path(f"{side}/t.png").read_bytes()).decode()
        embedded = f'<image format="png"><data encoding="base64">{text}</data></image>'
        edit(f"{side}/t.tsx", '<image source="t.png"/>', embedded)
    listed = changes("--scene", "a")
    assert re.fullmatch(r"  image > checksum: \w{8} -> \w{8}", listed[1])
    assert listed[2:] == ["a: layer 'ground': changed", "  tile t:3: repainted, in 2 cells"]


def test_a_scene_has_repainted_sprites_too():
    copy_sample("first")
    copy_sample("second")
    repaint("second/data/bitmaps/duck.png", 1, 1)
    listed = run("scenec", "--diff", "first", "second", status=1).stdout.splitlines()
    assert "[duck]: changed" in listed[0] and set(listed[1::2]) == {"  image: repainted"}


def test_objects_without_ids_are_paired_by_kind_and_named_by_place():
    layer = '<objectgroup name="things">{}</objectgroup>'
    put_map("old/a.tmx", more=layer.format('<object type="bat" x="1"/><object type="key" x="2"/>'))
    put_map("new/a.tmx", more=layer.format('<object type="key" x="3"/>'))
    assert [line for line in changes() if line[0] != " "] == [
        "a: the object at 1, 0 in layer 'things', 'bat': removed",
        "a: the object at 3, 0 in layer 'things', 'key': changed",
    ]


def test_a_world_is_compared_though_it_names_a_missing_map():
    for side, x in ("old", 0), ("new", 160):
        maps = [{"fileName": name, "x": x, "y": 0} for name in ("a.tmx", "gone.tmx")]
        Path(f"{side}/w.world").write_text(json.dumps({"maps": maps}))
    assert changes() == ["w.world: map 'a': changed", "  position: 0, 0 -> 160, 0"]


def test_the_summary_lists_added_removed_and_changed_maps():
    os.rename("new/a.tmx", "new/c.tmx")
    put_map("new/sub/b.tmx", {(9, 9): 2})
    summary = review()
    assert "1 changed, 1 added, 1 removed." in summary
    assert re.findall(r"^\| <code>(.*)</code> \| (\w+) \| (\d*)", summary, re.MULTILINE) == [
        ("c", "added", ""),
        ("sub/b", "changed", "1"),
        ("a", "removed", ""),
    ]
    assert "](sub/b.png)" in summary and "cell 9, 9: t:0 -> t:1" in summary
    assert files_in("review") == ["sub/b.png", "summary.md"]


def test_the_picture_is_cropped_and_has_before_beside_after():
    put_map("old/a.tmx", {(9, 9): 2, (10, 9): 0, (8, 7): 4})
    put_map("new/a.tmx", {(9, 9): 3, (11, 9): 0, (8, 7): 4})
    review()
    marks = [{(9, 9): YELLOW, (11, 9): RED}, {(9, 9): YELLOW, (10, 9): GREEN}]
    for side, half, marked in zip(["old", "new"], halves("review/a.png"), marks):
        run("stm2png", f"{side}/a.tmx", "-o", "whole.png")
        whole = Image.open("whole.png").convert("RGBA")
        for (column, row), color in marked.items():
            x, y = 8 * column, 8 * row
            inside = whole.crop((x + 1, y + 1, x + 7, y + 7))
            whole.paste(color, (x, y, x + 8, y + 8))
            whole.paste(inside, (x + 1, y + 1))
        assert half.tobytes() == whole.crop((8 * 6, 8 * 6, 8 * 15, 8 * 13)).tobytes()


def test_a_change_to_a_whole_layer_shows_the_whole_map():
    put_map("new/a.tmx")
    edit("new/a.tmx", "<layer ", '<layer opacity="0.5" ')
    review()
    assert [half.size for half in halves("review/a.png")] == [(160, 160)] * 2


@needs_unix_names
def test_names_stay_text():
    name = "<img src=x> [a](b) *c* _d_ `e` | @f #1 &amp; www.g.h"
    for side, value in ("old", 1), ("new", 2):
        title = html.escape(f"</pre></details>{name}") + "&#10;&#10;# h"
        put_map(f"{side}/{name}.tmx", more=f'<objectgroup name="{title}" offsetx="{value}"/>')
    summary = review()
    for shown in re.findall(r"<code>(.*?)</code>", summary):
        shown = re.sub("</?span>", "", shown)
        assert html.unescape(shown) == name
        assert re.fullmatch(r"([a-z\d =;@]|&#\d+;)*", shown)
    tags = set(re.findall(r"<(\w+)", summary))
    assert tags == {"code", "span", "details", "summary", "pre"} and summary.count("</pre>") == 1
    assert re.findall(r"\[(.*?)\]\([\w%.]+\)", summary) == ["Before and after"]
    assert "\n# h" not in summary


def test_a_summary_fits_in_a_comment():
    for number in range(12):
        for side in "old", "new":
            objects = "".join(f'<object id="{n + 1}" name="{side * 70}"/>' for n in range(30))
            put_map(f"{side}/m{number}.tmx", more=f"<objectgroup>{objects}</objectgroup>")
    summary = review()
    assert len(summary) < 65536 and summary.count("| changed |") == 12
    assert "and 20 more lines" in summary and "There is no room for" in summary


def test_a_review_replaces_only_its_own_files():
    assert "No map has changed." in review(status=0)
    put_map("new/a.tmx")
    assert "1 changed." in review() == review()
    Path("review/summary.md").write_text("Notes")
    assert review() == "Notes"


def test_keep_going_reviews_the_maps_that_can_be_read():
    Path("old/a.tmx").write_text("<map")
    put_map("new/sub/b.tmx", {(0, 0): 2})
    assert changes("--out-dir", "review") == [] and not Path("review").exists()
    assert "1 changed, 1 not compared." in review("--keep-going")


def test_a_map_that_cannot_be_drawn_is_reviewed_without_a_picture():
    os.remove("old/t.png")
    done = run("scenec", "--diff", "old", "new", "--out-dir", "review", status=1)
    assert "[no-picture]" in done.stderr and files_in("review") == ["summary.md"]


COMMIT = "git -c user.name=test -c user.email=test@example.invalid commit -q -m change"


@pytest.fixture
def repository():
    """The folder `new`, with a repainted tile and a repeated id in Git's index."""
    shell(f"git init -q; git add .; {COMMIT}", cwd="new")
    repaint("new/t.png", 17, 17)
    twins = '<objectgroup><object id="1"/><object id="1"/></objectgroup>'
    put_map("new/c.tmx", more=twins)
    shell("git add .", cwd="new")
    put_map("new/untracked.tmx")


def test_the_pre_commit_hooks(repository):
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    check, show = (hook for hook in hooks if hook["id"].startswith("scenec"))
    said = shell(f"{check['entry']} {' '.join(check['args'])} || echo status $?", cwd="new")
    assert said.endswith("1 object-id-duplicate\nstatus 1\n")

    assert re.search(show["files"], "t.png")
    before = shell("git status --short", cwd="new")
    said = shell(f"'{ROOT / show['entry']}'", cwd="new")
    assert "tile t:3: repainted" in said and "untracked" not in said
    assert Path("new/.git/map-review/a.png").exists()
    assert shell("git status --short", cwd="new") == before
    assert shell(f"git init -q; git add .; '{ROOT / show['entry']}'", cwd="old") == ""


def test_the_sample_workflow(repository):
    shell(COMMIT, cwd="new")
    shutil.copytree(ROOT / "samples/ci", "new/.edkit-source/samples/ci")
    workflow = yaml.safe_load((ROOT / "samples/ci/maps.yml").read_text())
    steps = {step.get("name"): step.get("run") for step in workflow["jobs"]["maps"]["steps"]}
    said = shell(steps["Check the maps"] + " || echo status $?", cwd="new")
    assert said.startswith("::error file=c.tmx,line=1,") and said.endswith("status 1\n")

    variables = f"RUNNER_TEMP='{Path.cwd()}' GITHUB_STEP_SUMMARY=../step.md\n"
    shell(variables + steps["Review the changes"], cwd="new")
    shown = Path("step.md").read_text()
    assert "1 changed, 1 added." in shown and "a.png" not in shown
    assert Path("review/a.png").exists()
