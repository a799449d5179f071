"""Small maps and edits, for the tests of scenec --check, --diff and --dump."""

import struct
from pathlib import Path

EMPTY = 0xFFFFFFFF


def put(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new, 1))


def append(path, line):
    Path(path).write_text(Path(path).read_text() + line + "\n")


def contents(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def write_stm(path, *rows):
    cells = b"".join(struct.pack("<I", cell) for row in rows for cell in row)
    Path(path).write_bytes(b"STMP" + struct.pack("<HH", len(rows[0]), len(rows)) + cells)


def set_cell(path, column, row, cell):
    data = bytearray(Path(path).read_bytes())
    (columns,) = struct.unpack_from("<H", data, 4)
    struct.pack_into("<I", data, 8 + 4 * (row * columns + column), cell)
    Path(path).write_bytes(data)


def write_iol(path, *objects, floats=False):
    """Each object is x, y, id and prefab number. None is a deleted record."""

    def record(x, y, object_id, prefab):
        place = struct.pack("<ff", x, y) if floats else struct.pack("<ii", x << 16, y << 16)
        return place + struct.pack("<7i", 16, 0, 0, -1, 5, object_id, prefab)

    records = (record(*each) if each else b"" for each in objects)
    Path(path).write_bytes(b"".join(each.ljust(256, b"\0") for each in records))


def write_tmx(path, body, tilesets=("grass", "stone"), attributes='width="3" height="2"'):
    """Each tileset has 4 tiles, and no image."""
    declared = "".join(
        f'<tileset firstgid="{1 + 4 * index}" name="{name}" tilewidth="8" tileheight="8"/>'
        for index, name in enumerate(tilesets)
    )
    head = f'<map orientation="orthogonal" tilewidth="8" tileheight="8" {attributes}>'
    Path(path).write_text(f"{head}{declared}\n{body}</map>")


def tile_layer(csv, name="ground", layer_id=1):
    data = f'<data encoding="csv">{csv}</data>'
    return f'<layer id="{layer_id}" name="{name}" width="3" height="2">{data}</layer>'
