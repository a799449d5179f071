"""Boards from worlds: loading them, and drawing them whole."""

import json
import random
from pathlib import Path

import pytest
from harness import run
from PIL import Image
from worlds import FLOOR, LAYERS, board_lump, lump, world

ELEMENTS = [("EMPTY", 0, 32, FLOOR), ("WALL", 0, 219, 0), ("SECRET", 0, 219, 0), ("TEXT", 1, 0, 0)]
FIELDS = ["kind", "color", "param", "stat"]
SOURCE = """
 ED1 7
 ED 1,"Show:"
 ED 'I',"Secrets",LIST,$C000
 ED 2
LIST ED $2100+_SECRET,$4F3F
 ED 0
"""
CAVE = {("main", 0, 0): (1, 0x06, 0, 0), ("main", 99, 29): (2, 0x06, 0, 0)}


@pytest.fixture
def game():
    """game.asm, and beside it a world that holds its tables and a board 3 of 100 x 30."""
    Path("game.asm").write_text(SOURCE)
    Path("game.sz0").write_bytes(world(ELEMENTS))
    tables = run("edasm", "-ew", "game.asm", "-").output
    Path("game.sz0").write_bytes(world(ELEMENTS, tables, board_lump(3, 100, 30, CAVE)))


@pytest.mark.parametrize("seed, width, height", [(1, 1, 1), (2, 7, 5), (3, 40, 20), (4, 300, 3)])
def test_every_tile_of_a_random_board_is_read(seed, width, height):
    chance = random.Random(seed)
    tiles = {}
    for _ in range(min(width * height, 60)):
        layer, x, y = chance.choice(LAYERS), chance.randrange(width), chance.randrange(height)
        stat = chance.randrange(4) if layer == "main" else 0
        tile = (chance.randrange(4), chance.choice([7, 14]), chance.randrange(2), stat)
        for step in range(min(chance.randrange(1, 5), width - x)):
            tiles[layer, x + step, y] = tile
    choose = max if seed % 2 else chance.choice
    Path("game.sz0").write_bytes(world(ELEMENTS, board_lump(42, width, height, tiles, 3, choose)))

    claims = []
    for x, y in [(x, y) for x in range(width) for y in range(height)]:
        claim = {layer: dict(zip(FIELDS, tiles.get((layer, x, y), [0] * 4))) for layer in LAYERS}
        record = {"record": {"delay": 0}} if claim["main"]["stat"] else {}
        claims.append({"at": [x, y], **claim, **record})
    expect = {"tiles": claims, "board": {"width": width}, "stats": {3: {"speed": 3}}}
    Path("tests.yaml").write_text(json.dumps([{"given": {"board": 42}, "expect": expect}]))
    Path("game.asm").write_text("")
    assert run("edrun", "game.asm", "--test", "tests.yaml").stdout == "1 passed, 0 failed\n"


def squares(counter, key=6738671342737314685):
    """Widynski's squares32, from the paper "Squares: A Fast Counter-Based RNG"."""
    x = y = counter * key % 2**64
    z = y + key
    for addend in (y, z, y):
        x = (x * x + addend) % 2**64
        x = (x >> 32 | x << 32) % 2**64
    return (x * x + z) % 2**64 >> 32


def test_a_scattered_element_follows_the_generator():
    Path("game.sz0").write_bytes(world([("GRASS", 10, 0x85, 0)], board_lump(0, 30, 4, {}), start=9))
    rows = run("edrun", "game.sz0", "--board", 0, "--whole").stdout.splitlines()
    for y in range(4):
        for x in range(30):
            noise = squares(123456789 * 9 ^ 54321 * x ^ 42 * y ^ 0x81) & 0xFFFF
            noise &= noise >> 8 if (x + y) % 2 else noise
            step = sum(noise & 15 >= threshold for threshold in (6, 11, 14))
            assert rows[y][x] == bytes([128 + 4 + step]).decode("cp437")


@pytest.mark.parametrize("tables", ["game.asm", "game.sz0"])
def test_a_whole_board_is_drawn_with_or_without_a_list(game, tables):
    run("edrun", tables, "--board", 3, "--whole", "-o", "plain.png")
    run("edrun", tables, "--board", 3, "--keys", "F7 I", "--whole", "-o", "secrets.png")
    plain, secrets = (Image.open(name).convert("RGB") for name in ["plain.png", "secrets.png"])
    assert plain.size == secrets.size == (800, 420)
    assert plain.getpixel((0, 0)) == secrets.getpixel((0, 0)) == (0xAA, 0x66, 0)
    assert plain.getpixel((799, 419)) == (0xAA, 0x66, 0)
    assert secrets.getpixel((799, 419)) == (0xAA, 0, 0)


def test_a_picture_has_a_limit(game):
    Path("huge.bdf").write_text(
        "STARTFONT 2.1\nFONT huge\nSIZE 99 72 72\nFONTBOUNDINGBOX 99 99 0 0\nCHARS 1\n"
        "STARTCHAR a\nENCODING 97\nDWIDTH 99 0\nBBX 99 99 0 0\nBITMAP\n"
        + ("00" * 13 + "\n") * 99 + "ENDCHAR\nENDFONT\n")
    failed = run("edrun", "game.asm", "--given", "{board: {width: 999, height: 999}}", "--whole",
                 "--font", "huge.bdf", "-o", "board.png", status=1)
    assert "a picture of 98901 x 98901 is past the limit" in failed.stderr


def test_the_trace_of_a_world_gives_addresses(game):
    trace = run("edrun", "game.sz0", "--keys", "F7 I", "--trace").stdout
    assert "$0282: ED 'I',\"Secrets\"," in trace


def test_a_world_has_its_own_font_and_palette():
    names = b"\x30\x0C\x31\x00\x31\x00\xA1\x06\x1A\x01F\x1A\x01P"
    Path("game.sz0").write_bytes(world(
        ELEMENTS, board_lump(0, 1, 1, {("main", 0, 0): (1, 0x01, 0, 0)}),
        lump("GENERAL.DER", names), lump("F.CHR", b"\x80" * 3584),
        lump("P.PAL", bytes([0, 0, 21, 63, 0, 0]) + bytes(42))))
    run("edrun", "game.sz0", "--board", 0, "--whole", "-o", "board.png")
    colors = Image.open("board.png").convert("RGB").getcolors()
    assert sorted(colors) == [(14, (255, 0, 0)), (98, (0, 0, 85))]


def test_a_damaged_board_is_refused_with_its_name_and_offset():
    whole = board_lump(3, 4, 4, {})
    data = world(ELEMENTS, lump("0003.BRD", whole[13:-1]))
    Path("game.sz0").write_bytes(data)
    failed = run("edrun", "game.sz0", "--board", 3, "-o", "board.png", status=1)
    assert "0003.BRD" in failed.stderr and str(len(data)) in failed.stderr
    assert not Path("board.png").exists()


def test_a_missing_board_or_world_is_named(game):
    assert "its only board is 3" in run("edrun", "game.sz0", "--board", 4, status=1).stderr
    Path("other.asm").write_text("")
    assert "--world" in run("edrun", "other.asm", "--board", 3, status=1).stderr
    assert "of 100 x 30" in run("edrun", "other.asm", "--board", 3, "--world", "game.sz0").stdout
