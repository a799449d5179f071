"""Writes worlds, as a second implementation of the formats that edrun reads."""

import struct

FLOOR = 1 << 9
LAYERS = ["under", "main", "overlay"]


def lump(name, contents):
    return name.encode() + b"\0" + struct.pack("<HH", *divmod(len(contents), 0x10000)) + contents


def element_lump(elements):
    """`elements` are (name, major appearance, minor appearance, attributes), from kind 0 on."""
    data = bytes(range(128, 256)) + bytes(20)
    for name, *fields in elements:
        data += bytes([0xE0 | len(name)]) + name.encode() + struct.pack("<BBI", *fields)
    return lump("ELEMENT", data + bytes(256 - len(elements)))


def run_header(method, length):
    if length < 64:
        return bytes([method << 6 | length])
    if length < 255:
        return bytes([method << 6, length - 127])
    return bytes([method << 6, (length - 318) & 127 | 128, (length - 318) >> 7])


def encode_field(tiles, width, field, choose):
    """One pass over the tiles. `choose` picks among the runs that could come next."""
    guesses = []
    latest = {"stat": 1}
    for tile in tiles:
        key = tile[0] if field else "stat" if tile[3] else "plain"
        guesses.append(0 if key == "plain" else latest.get(key, 0))
        latest[key] = tile[field]
    values = [tile[field] for tile in tiles]

    data, start = b"", 0
    while start < len(values):
        sources = {0: guesses, 1: values}
        if start > 0:
            sources[2] = [None] + values
        if start >= width:
            sources[3] = [None] * width + values
        runs = []
        for method, source in sources.items():
            end = start
            while end < min(len(values), start + (5 if method == 1 else 30000)) and \
                    source[end] == values[end]:
                end += 1
            length = end - start
            # Some lengths have no encoding.
            length = 63 if 63 < length < 127 else 254 if 254 < length < 318 else length
            if length:
                runs.append((length, method))
        length, method = choose(runs)
        data += run_header(method, length)
        data += bytes(values[start:start + length]) if method == 1 else b""
        start += length
    return data


def board_lump(number, width, height, tiles, stats=1, choose=max):
    """`tiles` maps (layer, x, y) to (kind, color, param, stat). Stat n has the speed n."""
    def saved(layer, x, y):
        both = all(tiles.get((each, x, y), [0])[0] for each in LAYERS[:2])
        stored = {"under": "main", "main": "under"}.get(layer, layer) if both else layer
        return tiles.get((stored, x, y), (0, 0, 0, 0))

    places = [(layer, x, y) for layer in LAYERS for y in range(height) for x in range(width)]
    grid = [saved(*place) for place in places]
    data = struct.pack("<HBHHHB", 0x0610, 0, 0, width, height, stats)
    for stat in range(1, stats + 1):
        records = [place for place, tile in zip(places, grid) if tile[3] == stat]
        data += struct.pack("<BBH", 0, stat, len(records))
        for layer, x, y in records:
            data += b"\x4F" + x.to_bytes(1 + (width > 256), "little")
            data += y.to_bytes(1 + (height > 256), "little") + bytes([LAYERS.index(layer) + 1])
    data += b"".join(encode_field(grid, width, field, choose) for field in range(3))
    return lump(f"{number:04X}.BRD", data)


def world(elements, *lumps, start=0):
    head = lump("!SZ0", b"\1" + bytes(6)) + lump("START", struct.pack("<HH", 0, start))
    return head + element_lump(elements) + b"".join(lumps)
