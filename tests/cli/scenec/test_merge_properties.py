"""scenec --merge on random maps. A model applies the edits, and so knows the right result."""

import base64
import copy
import gzip
import random
import shutil
import struct
import zlib
from pathlib import Path

import pytest
from harness import run
from map_facts import facts

SIDE = 8
TILESET_SIZE = 200
ENCODINGS = ["csv", "tags", "base64", "zlib", "gzip"]


def random_tile(rng, tileset):
    return tileset, rng.randrange(TILESET_SIZE), rng.choice([0, 0, 8, 6])


def random_map(rng):
    def tiles(name):
        places = [(x, y) for x in range(SIDE) for y in range(SIDE) if rng.random() < 0.8]
        cells = {place: random_tile(rng, rng.choice(["grass", "rock"])) for place in places}
        return {"kind": "layer", "name": name, "cells": cells}

    def thing(number):
        tile = random_tile(rng, "rock") if number % 3 == 0 else None
        place = {"x": 16 + 9 * number, "y": rng.randrange(16, 96)}
        return {"id": number, "name": f"thing {number}", "tile": tile, "fields": {}, **place}

    def things(name, numbers):
        return {"kind": "objectgroup", "name": name, "objects": list(map(thing, numbers))}

    layers = [tiles("ground"), tiles("walls"), things("a", range(1, 5)), things("b", range(5, 9))]
    for number, layer in enumerate(layers, 1):
        layer["id"] = number
    return {"size": (SIDE, SIDE), "tilesets": ["grass", "rock"], "layers": layers, "next": 9}


def cells_text(gids, width, encoding):
    if encoding == "tags":
        return "".join(f'\n   <tile gid="{gid}"/>' for gid in gids) + "\n  "
    if encoding == "csv":
        rows = [",".join(map(str, gids[at:][:width])) for at in range(0, len(gids), width)]
        return "\n" + ",\n".join(rows) + "\n"
    pack = {"base64": bytes, "zlib": zlib.compress, "gzip": lambda x: gzip.compress(x, mtime=0)}
    return base64.b64encode(pack[encoding](struct.pack(f"<{len(gids)}I", *gids))).decode()


def write_map(path, model, encoding, infinite=False, has_ids=True):
    first = {name: 1 + TILESET_SIZE * n for n, name in enumerate(model["tilesets"])}
    width, height = model["size"]

    def gid(tile):
        return (first[tile[0]] + tile[1]) | tile[2] << 28 if tile else 0

    def data(cells):
        def block(left, top, w, h):
            gids = [gid(cells.get((left + x, top + y))) for y in range(h) for x in range(w)]
            return cells_text(gids, w, encoding)

        how = {"tags": "", "csv": ' encoding="csv"', "base64": ' encoding="base64"'}
        corners = sorted({(y // 4 * 4, x // 4 * 4) for (x, y), tile in cells.items() if tile})
        chunks = "".join(
            f'\n   <chunk x="{x}" y="{y}" width="4" height="4">{block(x, y, 4, 4)}</chunk>'
            for y, x in corners
        )
        start = how.get(encoding, f' encoding="base64" compression="{encoding}"')
        return f"  <data{start}>{chunks if infinite else block(0, 0, width, height)}</data>\n"

    def id_of(item):
        return f' id="{item["id"]}"' if has_ids else ""

    def thing(item):
        tile = f' gid="{gid(item["tile"])}"' if item["tile"] else ""
        fields = "".join(f"<property {text}/>" for _, text in sorted(item["fields"].items()))
        start = f'  <object{id_of(item)} name="{item["name"]}"{tile} x="{item["x"]}"'
        body = f"><properties>{fields}</properties></object>" if fields else "/>"
        return f'{start} y="{item["y"]}" width="8" height="8"{body}\n'

    text = f'<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16"'
    text += f' tileheight="16" infinite="{int(infinite)}" nextobjectid="{model["next"]}">\n'
    text += "".join(f' <tileset firstgid="{first[x]}" source="{x}.tsx"/>\n' for x in first)
    for layer in model["layers"]:
        size = f' width="{width}" height="{height}"' if "cells" in layer else ""
        text += f' <{layer["kind"]}{id_of(layer)} name="{layer["name"]}"{size}'
        text += f' opacity="{layer.get("opacity", 1)}">\n'
        text += data(layer["cells"]) if size else "".join(map(thing, layer["objects"]))
        text += f' </{layer["kind"]}>\n'
    Path(path).write_text(text + "</map>\n")


def layer_of(model, number):
    return next(layer for layer in model["layers"] if layer["id"] == number)


def edit(model, seed, half, infinite, has_ids):
    """Changes only the cells, objects and layers whose number is `half`, modulo 2."""
    rng = random.Random(seed)
    own = f"set{half}"
    if rng.random() < 0.5:
        model["tilesets"].insert(rng.randrange(3), own)
    else:
        own = "rock"
    if rng.random() < 0.3:
        model["tilesets"].reverse()
    for _ in range(rng.randrange(6)):
        low = -6 if infinite else 0
        place = rng.randrange(low, SIDE, 2) + half, rng.randrange(low, SIDE)
        cells = layer_of(model, rng.choice([1, 2]))["cells"]
        cells[place] = rng.choice([None, random_tile(rng, own)])
    for number in rng.sample(range(1 + half, 9, 2), rng.randrange(4)):
        home = layer_of(model, 3 + (number > 4))["objects"]
        item = next(each for each in home if each["id"] == number)
        action = rng.choice(["move", "set", "tile", "delete", "carry"])
        if action == "move":
            item["y"] += 1
        elif action == "set":
            item["fields"]["hp"] = f'name="hp" type="int" value="{number}"'
        elif action == "tile":
            item["tile"] = random_tile(rng, own)
        else:
            home.remove(item)
            if action == "carry":
                layer_of(model, 4 - (number > 4))["objects"].append(item)
    for count in range(rng.randrange(3)):
        link = {"to": f'name="to" type="object" value="{model["next"] - 1}"'}
        item = {"id": model["next"], "name": f"new {half} {count}", "x": 40 + half, "y": 20 + count}
        fields = link if count and has_ids else {}
        layer_of(model, 3)["objects"].append({**item, "tile": None, "fields": fields})
        model["next"] += 1
    if rng.random() < 0.3:
        layer_of(model, 1 + half)["opacity"] = 0.5
    if rng.random() < 0.3:
        at = model["layers"].index(layer_of(model, 1 + 2 * half))
        model["layers"][at], model["layers"][at + 1] = model["layers"][at + 1], model["layers"][at]


def grow(model, left, top):
    model["size"] = SIDE + left + 1, SIDE + top
    for layer in model["layers"]:
        if "cells" in layer:
            layer["cells"] = {(x + left, y + top): tile for (x, y), tile in layer["cells"].items()}
        for item in layer.get("objects", []):
            item.update(x=item["x"] + 16 * left, y=item["y"] + 16 * top)


def merged(base, ours, theirs):
    Path("result").unlink(missing_ok=True)
    run("scenec", "--merge", base, ours, theirs, "-o", "result")
    return facts("result")


def merged_as_json(*versions):
    for name in ["grass", "rock", "set0", "set1"]:
        Path(f"{name}.tsx").write_text(f'<tileset name="{name}" tilewidth="16" tileheight="16"/>')
    for name in versions:
        shutil.copy(name, f"{name}.tmx")
        run("scenec", f"{name}.tmx", "-o", f"{name}.tmj", "--force")
    run("scenec", "--merge", *(f"{name}.tmj" for name in versions), "-o", "ours.tmj")
    run("scenec", "ours.tmj", "-o", "result.tmx", "--force")
    return facts("result.tmx")


@pytest.mark.parametrize("seed", range(40))
def test_edits_that_do_not_touch_both_survive_whichever_side_is_ours(seed):
    rng = random.Random(seed)
    form = {"infinite": seed % 4 == 1, "has_ids": seed % 3 != 0}
    base = random_map(rng)
    ours, theirs, both = (copy.deepcopy(base) for _ in range(3))
    for half, side in enumerate([ours, theirs]):
        for model in side, both:
            edit(model, 2 * seed + half, half, **form)
    if seed % 2 == 0:
        left, top = rng.randrange(4), rng.randrange(4)
        for model in theirs, both:
            grow(model, left, top)
    for name, model in {"base": base, "ours": ours, "theirs": theirs, "both": both}.items():
        write_map(name, model, rng.choice(ENCODINGS), **form)

    assert merged("base", "ours", "theirs") == facts("both")
    assert merged("base", "theirs", "ours") == facts("both")
    assert merged("base", "base", "theirs") == facts("theirs")
    if seed % 5 < 2:
        assert merged_as_json("base", "ours", "theirs") == facts("both")
    for unchanged in "base", "ours":
        merged("base", "ours", unchanged)
        assert Path("result").read_bytes() == Path("ours").read_bytes()
