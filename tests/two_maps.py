"""A folder of two small Tiled maps, for the tests of outputs and folders."""

import os
from pathlib import Path

from PIL import Image
from small_maps import put

COLORS = ["red", "green", "blue", "yellow"]


def put_sheet(path="maps/t.png", colors=COLORS):
    sheet = Image.new("RGB", (4 * len(colors), 4))
    for number, color in enumerate(colors):
        sheet.paste(color, (4 * number, 0, 4 * number + 4, 4))
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path)


def put_map(path, cells="1,2", sheet="maps/t.png", layers=("ground",)):
    source = os.path.relpath(sheet, Path(path).parent)
    data = f'<data encoding="csv">{cells}</data>'
    put(
        path,
        '<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">\n'
        '<tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="4" columns="4">'
        f'<image source="{source}" width="16" height="4"/></tileset>\n'
        + "".join(f'<layer name="{name}" width="2" height="1">{data}</layer>\n' for name in layers)
        + "</map>\n",
    )


def put_two_maps():
    put_sheet()
    put_map("maps/a.tmx")
    put_map("maps/b.tmx", "2,1")
