edkit-scene-json(5)

# NAME

edkit-scene-json - compiled scenes, in JSON and YAML

# DESCRIPTION

A VFXLand scene (*edkit-scene*(5)) is a Forth script. A compiled scene is the same scene as plain
data, with every name and expression worked out, so that a game in any language can load it.
*scenec*(1) writes it and reads it back. It is edkit's own format, and not Tiled's JSON.

YAML has the same keys and values as JSON, and a JSON Schema for both is installed
as *share/edkit/scene.schema.json*. YAML is slow to read and limited to 4 MiB, so large scenes go
to JSON.

```
{
  "format": "edkit-scene",
  "version": 1,
  "name": "pond",
  "width": 320,
  "height": 240,
  "bitmaps": [
    {"slot": 0, "name": "reeds.png", "path": "data/bitmaps/reeds.png"},
    {"slot": 64, "name": "duck.png", "path": "data/bitmaps/duck.png"}
  ],
  "prefabs": [
    {"number": 0, "name": "[duck]", "bitmap": "duck.png",
     "rect": [0, 0, 16, 16]}
  ],
  "layers": [
    {"index": 0, "map": "data/levels/pond.stm", "columns": 20, "rows": 15,
     "tileset": "reeds.png", "tile": [16, 16], "parallax": [0.25, 1]}
  ],
  "objects": [
    {"prefab": "[duck]", "id": 1, "x": 64.5, "y": 48, "bitmap": "duck.png",
     "rect": [16, 0, 16, 16], "flip": 1}
  ]
}
```

Things refer to each other by name. Do not store slots or prefab numbers elsewhere: they may change with
any edit. Paths lead from the project's root, in the spelling that they have on disk. A fraction is
the shortest decimal that gives the exact 16.16 value when it is multiplied by 65536 and rounded.

Turning a compiled scene into JSON, YAML or *.iol* needs no other file. Drawing it, or turning it into
a script or a Tiled map, needs its maps and bitmaps. Those are found if it lies inside its project;
otherwise give the project's folder with *--root*.

# KEYS

Those in brackets may be absent. *edkit-scene*(5) explains what the values mean.

## The scene

*format*, *version*
	*"edkit-scene"* and 1.

*name*, [*index*], *width*, *height*
	The index is that of an indexed project. The size is in pixels.

*bitmaps*, *prefabs*, *layers*, *objects*
	Lists, by rising number; the objects in the order of drawing.

## A bitmap

*slot*, *name*, *path*, [*size*]
	The size is [_width_, _height_]. A name occurs twice if the file is in two slots.

\[*explicit*]
	True if the slot was asked for.

\[*attributes*]
	A flag word for each tile; those past the end are 0. Without this key they are in the *.tad*
	file beside the image.

## A layer

*index*, *map*, *columns*, *rows*
	Its number from 0 to 3, and its *.stm* file with the size in cells.

*tileset*, *tile*
	A bitmap's name, and [_width_, _height_] of a tile.

\[*parallax*], [*scroll*]
	\[_x_, _y_]. The defaults are 1 and 0.

\[*cells*]
	A list for each row. A cell is -1 if it is empty. Otherwise its low 16 bits are the tile, bit 24
	is the horizontal flip and bit 25 the vertical one. If this key is there, the *.stm* file is not read.

*--embed* adds *cells* and *attributes*. A scene that was made from a Tiled map always has them.

## A prefab or an object

An object lists all its values, so a loader need not look at its prefab.

*number*, *name*
	Of a prefab.

*prefab*, [*id*]
	Of an object. The prefab is null if a binary list gave a number that none has, which is then in
	*prefab\_number*.

\[*name*], [*properties*]
	Of an object that got them in Tiled. A property has a *name*, a *type* and a *value*, all strings.

\[*x*], [*y*]
	The top-left corner.

*bitmap*, *rect*
	A name, or null for one that is not drawn; and [_x_, _y_, _width_, _height_] in that bitmap.

\[*flip*]
	1 horizontal, 2 vertical, 3 both.

\[*scale*], [*angle*], [*offset*], [*origin*], [*transform*]
	The transform: pairs, and degrees clockwise. Any of the first four turns it on, unless
	*transform* is false.

\[*flags*]
	The other bits of the engine's *attr* word.

\[*custom*]
	Values by byte offset, as in *{"128": 5}*.

# DIAGNOSTICS

*json-syntax*, *yaml-syntax*
	The file is neither JSON nor YAML, or repeats a key.

*unknown-format*
	*format* or *version* is not the one above.

*missing-key*, *unknown-key*, *yaml-value*, *bad-value*, *bad-offset*
	A key is absent or mistyped, or its value is not what the key allows.

*undefined-bitmap*, *undefined-prefab*, *duplicate*
	A name is not in its table, or a name or a number is there twice.

*text-encoding*
	In writing: a name is not UTF-8.

# SEE ALSO

*scenec*(1), *edkit-scene*(5), *edkit*(7)
