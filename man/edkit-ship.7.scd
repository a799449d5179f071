edkit-ship(7)

# NAME

edkit-ship - turn a game's maps into the files that its engine loads

# DESCRIPTION

A Tiled map leaves much to other files: tilesets, templates, and the classes of its project. Few
engines read those. *scenec*(1) writes outputs that need none of them, from any map or scene.

[[ *Engine*
:[ *Options*
|  Phaser, and others that read Tiled's JSON
:  *--embed --format tmj*
|  LÖVE, and others that read Tiled's Lua
:  *--embed --format lua*
|  Either, with only the art that is used
:  *--pack* in place of *--embed*

# EMBEDDING

With *--embed*, a *tmj*, *tmx* or *lua* output needs nothing but its images, which stay where they
are. It has what Tiled exports with *--embed-tilesets*, *--detach-templates* and
*--resolve-types-and-properties*:

- Each tileset is inline, with the true size of its sheet, also one that only a template names.
- An instance has each value of its template that it does not give itself.
- A tile object has its tile's class if it has none, and its tile's properties beneath its own.
- Everything has the defaults of its class beneath those, and a value of a class has all of its
  members. The classes are those of the nearest *.tiled-project*.
- Gids run from 1 with no gap or overlap between the tilesets. Each layer and object has an id.

In JSON, the cells are arrays of numbers. TMX and Lua keep the encoding that the map has. To write
Tiled's JSON to a name in *.json*, give *--format tmj*.

# LUA

The output returns the table of Tiled's own Lua export. Its templates are always detached. Without
*--embed*, an external tileset is only a *name*, a *firstgid* and a *filename*; a tileset can be
written as Lua by itself.

The keys that came after Tiled 1.8, such as a layer's *class*, are there only if the map sets them.
Numbers keep all their digits. Names and values are always strings or numbers, never code.

# PACKING

*--pack* embeds, and writes the images too: into *--out-dir*, or beside the file of *-o*. The folder
then works wherever it is moved, and draws the same pixels at any time. A last line says what was
saved:

```
packed 642 tiles of 10 maps: 1 image of 46.9 KiB in place of 13 of 1.4 MiB, 96% saved
```

## Atlases

The maps of a run share atlases of the tiles that their cells, objects and animations show. A tile
that only the game's code names is not among them, so place it on a hidden layer. Tiles with the
same pixels, class, properties, collision shapes and animation become one. The edge of each is
repeated outwards by a pixel, against seams. Colour keys become alpha.

An atlas holds tiles of one size, whose tilesets agree in their offset, alignment, class and
properties. No side is over 4096 pixels; more tiles start another atlas. Each is a tileset named as
in *atlas-16x16* and *atlas-16x16-2*. A tile that is too large for any atlas, and an animation whose
frames differ in size, go into the collection *images*, with a file for each picture.

The name of each image ends in a checksum, as in *atlas-16x16-54e12859.png*, so that a later run
never changes the art of an earlier one, and a browser never shows an old atlas. Take the names from
the map. Images of earlier runs are not removed. In Phaser:

```
for (const { name, image } of this.cache.tilemap.get("town").data.tilesets) {
  this.load.image(name, `web/${image}`);
}
```

## Maps

Cells and objects get new gids, and keep their flips. Classes, properties, collision shapes and
animations follow their tiles. Wang sets, terrains and probabilities serve only the editor, and are
left out. A cell or an object whose tile does not exist gets none, with a warning.

The image of an image layer is copied. One with a colour key, or in a format other than PNG, JPEG
and WebP, becomes a PNG.

A *file* property that names a map of the run names its output. No other file is copied: such a
path still leads to the original, and a note says so if that lies outside the folder.

# EXAMPLES

Write a map for Phaser, and for LÖVE:

```
scenec maps/island.tmx --embed --format tmj -o web/island.json
scenec maps/island.tmx --embed -o love/island.lua
```

Pack a folder of maps:

```
scenec maps --pack --out-dir packed
```

# SEE ALSO

*scenec*(1), *edkit-tiled*(5), *edkit*(7)
