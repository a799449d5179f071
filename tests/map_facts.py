"""What a TMX map means, read without edkit: a second opinion for the tests of merging."""

import base64
import struct
import xml.etree.ElementTree as ET
import zlib
from collections import Counter
from pathlib import PurePosixPath

NUMBER = 0x0FFFFFFF
LAYERS = ["layer", "objectgroup", "imagelayer", "group"]
UNMEANT = {"version", "tiledversion", "nextobjectid", "nextlayerid", "compressionlevel", "id"}
DEFAULTS = {
    **dict.fromkeys(["x", "y", "width", "height", "rotation", "infinite", "locked"], 0),
    **dict.fromkeys(["opacity", "visible"], 1),
    **{"name": "", "type": "", "renderorder": "right-down", "draworder": "topdown"},
}


def number_or_text(text):
    try:
        return float(text)
    except ValueError:
        return text


def gids_of(holder, data):
    if data.get("encoding") == "base64":
        packed = base64.b64decode(holder.text)
        plain = zlib.decompress(packed, 47) if data.get("compression") else packed
        return struct.unpack(f"<{len(plain) // 4}I", plain)
    if data.get("encoding") == "csv":
        return [int(field) for field in holder.text.split(",")]
    return [int(tile.get("gid", 0)) for tile in holder]


class Facts:
    def __init__(self, path):
        self.root = ET.parse(path).getroot()
        self.tilesets = sorted(
            (int(each.get("firstgid")), PurePosixPath(each.get("source") or each.get("name")).stem)
            for each in self.root.findall("tileset")
        )
        self.names = {each.get("id"): each.get("name") for each in self.root.iter("object")}

    def tile(self, gid):
        first, name = max(each for each in self.tilesets if each[0] <= gid & NUMBER)
        return name, (gid & NUMBER) - first, gid >> 28

    def cells(self, layer):
        data = layer.find("data")
        for holder in data.findall("chunk") or ([] if self.root.get("infinite") == "1" else [data]):
            area = layer if holder is data else holder
            left, top, width = (int(area.get(name, 0)) for name in ["x", "y", "width"])
            for index, gid in enumerate(gids_of(holder, data)):
                if gid:
                    yield (left + index % width, top + index // width), self.tile(gid)

    def value(self, element):
        """An element with all that it holds. A reference names its object."""
        fields = {name: number_or_text(text) for name, text in element.items()}
        if element.tag == "property":
            fields["value"] = element.get("value", element.text)
            if fields.get("type") == "object":
                fields["value"] = self.names.get(fields["value"])
        if "gid" in fields:
            fields["gid"] = self.tile(int(fields["gid"]))
        ignored = UNMEANT | ({"width", "height"} if element.tag in LAYERS else set())
        kept = {(k, v) for k, v in fields.items() if k not in ignored and DEFAULTS.get(k) != v}
        parts = ["data", "tileset", "object", *LAYERS]
        children = [self.value(child) for child in element if child.tag not in parts]
        children = [each for each in children if each != ("properties", (), ())]
        return element.tag, tuple(sorted(kept, key=str)), tuple(sorted(children, key=str))

    def of(self, parent, path=()):
        layers = [x for x in parent if x.tag in LAYERS]
        yield path, "order", tuple(layer.get("name") for layer in layers)
        yield path, self.value(parent)
        for layer in layers:
            inner = (*path, layer.get("name"))
            yield from self.of(layer, inner)
            yield from ((inner, self.value(each)) for each in layer.findall("object"))
            if layer.tag == "layer":
                yield from ((inner, *cell) for cell in self.cells(layer))


def facts(path):
    """Leaves out ids, encodings, the numbering of tilesets and the order of objects."""
    reader = Facts(path)
    return Counter([*reader.of(reader.root), *(name for _, name in reader.tilesets)])
