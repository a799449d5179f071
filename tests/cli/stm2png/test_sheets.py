"""stm2png decodes only the rows of a sheet that it draws."""

import struct
import zlib
from pathlib import Path

import pytest
from harness import pixels, run

RED = b"\xff\0\0\xff"


def write_sheet(rows, height):
    """A red sheet of 16 pixels across, whose header may claim more rows than it has."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">2I5B", 16, height, 8, 6, 0, 0, 0))
    data = chunk(b"IDAT" + zlib.compress((b"\0" + 16 * RED) * rows))
    Path("sheet.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND"))


def write_map(body):
    Path("map.tmx").write_text(f"""
        <map orientation="orthogonal" width="1" height="2" tilewidth="16" tileheight="16">
          <tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
            <image source="sheet.png"/>
          </tileset>{body}
        </map>""")


def tiles(gids):
    return f'<layer width="1" height="2"><data encoding="csv">{gids}</data></layer>'


@pytest.mark.parametrize(
    "body", [tiles("1,2"), '<imagelayer><image source="sheet.png"/></imagelayer>']
)
def test_a_region_needs_no_row_below_what_it_shows(body):
    write_sheet(rows=20, height=32)
    write_map(body)
    run("stm2png", "map.tmx", "--region", "0,0,16,16", "-o", "out.png")
    assert pixels("out.png") == ((16, 16), 256 * RED)
    assert "[bad-image]" in run("stm2png", "map.tmx", "-o", "whole.png", status=1).stderr


def test_a_check_finds_damage_below_the_rows_that_are_drawn():
    write_sheet(rows=20, height=32)
    write_map(tiles("1,1"))
    run("stm2png", "map.tmx", "-o", "out.png")
    done = run("scenec", "--check", "map.tmx", status=1)
    assert "[bad-image]" in done.stdout + done.stderr
