"""stm2png on Tiled maps, and on sheets of every format."""

import re
import shutil
from pathlib import Path

import pytest
from harness import CORPUS, needs_corpus, pixels, run
from PIL import Image
from tiled_tools import TILED_CORPUS, corpus_cases, count_differences, needs_tiled, rasterize

SHEET = """<tileset firstgid="1" name="sheet" tilewidth="{0}" tileheight="{1}">
<image source="{2}"/>{3}</tileset>"""


def write_sheet(name="sheet.png", mode="RGB", **options):
    """32 x 24 pixels, no two of them alike."""
    sheet = Image.new("RGB", (32, 24))
    sheet.putdata([(x * 8, y * 10, (x * y * 7) % 256) for y in range(24) for x in range(32)])
    (sheet.quantize(200) if mode == "P" else sheet.convert(mode)).save(name, **options)


def write_map(attributes, body, tile=(8, 8), sheet="sheet.png", extra=""):
    tileset = SHEET.format(*tile, sheet, extra)
    Path("map.tmx").write_text(f"<map {attributes}>\n{tileset}\n{body}\n</map>\n")


def layer(width, height, cells):
    data = ",".join(map(str, cells))
    return f'<layer width="{width}" height="{height}"><data encoding="csv">{data}</data></layer>'


def read_partial_alpha(depfile):
    images = re.findall(r"^(.*\.png):$", Path(depfile).read_text().replace("\\ ", " "), re.M)
    return any(any(Image.open(i).convert("RGBA").histogram()[-255:-1]) for i in images)


@needs_corpus
@pytest.mark.parametrize(
    "case", corpus_cases() + corpus_cases(CORPUS / "tiled-more"), ids=lambda case: case.name
)
def test_corpus_map_matches_its_picture(case):
    assert run("stm2png", case.map, "-o", "out.png", "--depfile", "out.d").stderr == ""
    blended = "opacity" in case.features or read_partial_alpha("out.d")
    wrong = count_differences("out.png", case.expected, 3 if blended else 0)
    assert wrong <= (0.03 if "resampled" in case.features else 0)


@needs_corpus
@pytest.mark.parametrize(
    "picture, options",
    [
        ("hide-group.without-back", ["--hide-layer", "back"]),
        ("overhang.whole", ["--canvas", "all"]),
        ("background.filled", ["--background", "map"]),
        ("layer-offset.grid-only", ["--canvas", "grid"]),
        ("image-offset.grid-only", ["--canvas", "grid"]),
    ],
)
def test_reported_wish_is_met(picture, options):
    reports = TILED_CORPUS / "reports"
    run("stm2png", reports / f"{picture.split('.')[0]}.tmx", *options, "-o", "out.png")
    assert pixels("out.png") == pixels(reports / f"{picture}.png")


@pytest.mark.parametrize(
    "name, mode, options",
    [(f"sheet.{kind}", mode, {}) for kind in ("bmp", "pcx") for mode in ("1", "L", "P", "RGB")]
    + [("sheet.jpg", "RGB", {}), ("sheet.JPG", "L", {"progressive": True})]
    + [("sheet.gif", "P", {"interlace": on, "transparency": 3}) for on in (False, True)]
    + [("sheet.webp", "RGB", {"lossless": on}) for on in (False, True)],
)
def test_sheet_is_decoded_as_pillow_does(name, mode, options):
    write_sheet(name, mode, **options)
    grid = 'width="1" height="1" tilewidth="32" tileheight="24"'
    write_map(grid, layer(1, 1, [1]), (32, 24), name)
    run("stm2png", "map.tmx", "-o", "out.png")
    assert pixels("out.png") == pixels(name)


@pytest.mark.parametrize("kind", ["SVG", "TGA", "TIFF", "PPM"])
def test_a_format_that_is_not_read_is_named(kind):
    name = f"sheet.{kind.lower()}"
    if kind == "SVG":
        Path(name).write_text('<?xml version="1.0"?>\n<svg width="8" height="8"/>')
    else:
        write_sheet(name)
    write_map('width="1" height="1" tilewidth="8" tileheight="8"', layer(1, 1, [1]), sheet=name)
    done = run("stm2png", "map.tmx", "-o", "out.png", status=1)
    assert f"{kind} images are not read; save this one as PNG [bad-image]" in done.stderr


@needs_tiled
@pytest.mark.parametrize("more", [{}, {"transparency": 2}])
def test_a_gif_with_a_small_first_frame_is_filled_as_in_tiled(more):
    frame = Image.new("P", (4, 4), 0)
    frame.putpalette([255, 0, 0, 0, 0, 255, 0, 255, 0])
    frame.save("s.gif", background=1, optimize=False, **more)
    file = Path("s.gif").read_bytes()
    Path("s.gif").write_bytes(file[:6] + bytes([8, 0, 8, 0]) + file[10:])
    Path("m.tmx").write_text(
        """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <imagelayer><image source="s.gif"/></imagelayer></map>"""
    )
    run("stm2png", "m.tmx", "-o", "out.png")
    assert count_differences("out.png", rasterize("m.tmx")) == 0


@pytest.mark.parametrize("name", ["sheet.gif", "sheet.webp"])
def test_half_a_sheet_is_refused(name):
    write_sheet(name)
    Path(name).write_bytes(Path(name).read_bytes()[: Path(name).stat().st_size // 2])
    write_map('width="1" height="1" tilewidth="8" tileheight="8"', layer(1, 1, [1]), sheet=name)
    assert "cut short [bad-image]" in run("stm2png", "map.tmx", "-o", "out.png", status=1).stderr


@needs_tiled
@pytest.mark.parametrize(
    "orientation",
    [
        'orientation="orthogonal" renderorder="left-up"',
        'orientation="isometric"',
        'orientation="staggered" staggeraxis="x" staggerindex="odd"',
        'orientation="staggered" staggeraxis="y" staggerindex="even"',
        'orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="4"',
        'orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="2"',
    ],
)
def test_flipped_tiles_and_objects_are_drawn_as_by_tmxrasterizer(orientation):
    write_sheet()
    flips = [flags << 29 for flags in range(8) if flags % 2 == 0 or "hexagonal" not in orientation]
    cells = [(1 + i % 4) | flips[i % len(flips)] for i in range(0, 60, 3)]
    objects = "".join(
        f'<object gid="{2 | flags}" x="{4 * i}" y="{16 + 8 * (i % 3)}" width="32" height="12" '
        f'rotation="{90 * i}"/>'
        for i, flags in enumerate(flips)
    )
    write_map(
        f'{orientation} width="5" height="4" tilewidth="16" tileheight="8"',
        # Tiled 1.8 and 1.12 give one canvas only if a tile layer has the offset too.
        f'{layer(5, 4, cells)}<group offsetx="3" offsety="-20">{layer(5, 4, [0] * 20)}'
        f"<objectgroup>{objects}</objectgroup></group>",
        (16, 12),
        extra='<tileoffset x="2" y="-1"/>',
    )
    run("stm2png", "map.tmx", "-o", "out.png")
    assert pixels("out.png") == pixels(rasterize("map.tmx"))


def test_time_picks_the_frame():
    write_sheet()
    frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="50"/>'
    write_map(
        'width="1" height="1" tilewidth="8" tileheight="8"',
        layer(1, 1, [1]),
        extra=f'<tile id="0"><animation>{frames}</animation></tile>',
    )
    for time, tile in (0, 1), (100, 1), (101, 2), (151, 1):
        run("stm2png", "map.tmx", "--time", time, "-o", "out.png")
        Image.open("sheet.png").crop((8 * tile, 0, 8 * tile + 8, 8)).save("frame.png")
        assert pixels("out.png") == pixels("frame.png"), time


def test_map_as_saved_on_windows_gives_the_same_picture():
    write_sheet()
    grid = 'width="2" height="1" tilewidth="8" tileheight="8"'
    write_map(grid, layer(2, 1, ["\n1", "2\n"]))
    run("stm2png", "map.tmx", "-o", "clean.png")

    Path("mes idées/art").mkdir(parents=True)
    shutil.move("sheet.png", "mes idées/art")
    text = Path("map.tmx").read_text().replace("sheet.png", "art\\sheet.png").strip()
    Path("mes idées/MAP.TMX").write_text("\ufeff" + text, newline="\r\n")
    run("stm2png", "mes idées/MAP.TMX", "-o", "out.png")
    assert pixels("out.png") == pixels("clean.png")


def test_missing_sheet_names_the_file_and_who_asked():
    write_map('width="1" height="1" tilewidth="8" tileheight="8"', layer(1, 1, [1]))
    assert run("stm2png", "map.tmx", "-o", "out.png", status=1).stderr.startswith(
        "map.tmx:3:16: error: cannot read 'sheet.png': no such file or directory [missing-file]\n"
    )
    assert not Path("out.png").exists()
