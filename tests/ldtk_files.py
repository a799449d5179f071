"""Writes LDtk projects, with only the keys that a reader needs."""

import json
from pathlib import Path


def tileset(path, size, side, uid=1, **more):
    return {
        "uid": uid,
        "identifier": Path(path or "icons").stem,
        "relPath": path,
        "pxWid": size[0],
        "pxHei": size[1],
        "tileGridSize": side,
        **more,
    }


def tile(px, src, f=0, **more):
    return {"px": px, "src": src, "f": f, **more}


def layer(name, kind, grid, definition=(), **more):
    """`definition` has what belongs in `defs.layers`, where `write_project` moves it."""
    own = {"__identifier": name, "__type": kind, "__gridSize": grid}
    return {**own, **more, "definition": dict(definition)}


def tile_layer(name, grid, tiles, kind="Tiles", **more):
    key = "gridTiles" if kind == "Tiles" else "autoLayerTiles"
    return layer(name, kind, grid, **{"__tilesetDefUid": 1, key: tiles, **more})


def int_grid(rows, colors):
    """The keys for a layer of these values. `colors` maps each value's name to its colour."""
    values = [
        {"value": value, "identifier": name, "color": color}
        for value, (name, color) in enumerate(colors.items(), 1)
    ]
    cells = {"__cWid": len(rows[0]), "__cHei": len(rows), "intGridCsv": sum(rows, [])}
    return {**cells, "definition": {"intGridValues": values}}


def fields(*triples):
    keys = ["__identifier", "__type", "__value"]
    return {"fieldInstances": [dict(zip(keys, triple)) for triple in triples]}


def entity(name, px, size, source=None, pivot=(0, 0), definition=(), **more):
    box = {"width": size[0], "height": size[1]}
    return {
        "__identifier": name,
        "px": px,
        "__pivot": pivot,
        "__tile": source and {"tilesetUid": 1, **dict(zip("xywh", source))},
        **box,
        **more,
        "definition": {**box, **dict(definition)},
    }


def level(name, size, layers, **more):
    """Layers are top first."""
    own = {"identifier": name, "pxWid": size[0], "pxHei": size[1], "__bgColor": "#102030"}
    return {**own, **more, "layerInstances": layers}


def write_project(path, levels, tilesets=(), indent=None, **more):
    definitions = {"tilesets": list(tilesets), "layers": [], "entities": []}

    def define(instance, kind, key):
        if "definition" not in instance:
            return
        own = {"identifier": instance["__identifier"], **instance.pop("definition")}
        if own not in definitions[kind]:
            definitions[kind].append(own)
        instance[key] = definitions[kind].index(own)

    for each in levels + [each for world in more.get("worlds", []) for each in world["levels"]]:
        for instance in each["layerInstances"]:
            define(instance, "layers", "layerDefUid")
            for thing in instance.get("entityInstances", []):
                define(thing, "entities", "defUid")
    for kind in ["layers", "entities"]:
        definitions[kind] = [{"uid": uid, **own} for uid, own in enumerate(definitions[kind])]
    header = {"__header__": {"fileType": "LDtk Project JSON"}, "jsonVersion": "1.5.3"}
    project = {**header, "worldLayout": "Free", "defs": definitions, "levels": levels, **more}
    Path(path).write_text(json.dumps(project, indent=indent))
