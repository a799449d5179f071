edkit-ship(7)

# NAME

edkit-ship - turn a game's maps into the files that its engine loads

# DESCRIPTION

A Tiled map leaves much to other files: tilesets, templates, and the classes of its project. Few
engines read those: Phaser, for one, cannot load an external tileset. *scenec*(1) writes Tiled maps
that need none of them, from any input that *edkit*(7) lists.

[[ *Engine*
:[ *Options*
|  Phaser, and others that read Tiled's JSON
:  *--embed --format tmj*
|  LÖVE, and others that read Tiled's Lua
:  *--embed --format lua*
|  Either, with only the art that is used
:  *--pack* in place of *--embed*

# EMBEDDING

With *--embed*, a *tmj*, *tmx* or *lua* output needs nothing but its images. Those stay where they
are, and the map names them by relative paths. The result is what Tiled exports with
*--embed-tilesets*, *--detach-templates* and *--resolve-types-and-properties*:

- Each tileset is inside the map, and states the true size of its sheet. That includes a tileset that
  only a template names.
- An object that was made from a template gets the template's values, except those that it sets itself.
- A tile object gets its tile's class and properties, except those that it sets itself.
- Anything that has a class gets the class's default properties for what is still unset, and a
  property of a class type gets all its members. The classes are those of the nearest *.tiled-project*.
- The global tile numbers (gids) run from 1, with no gap or overlap between tilesets.
- Each layer and object has an id.

In JSON, the cells are arrays of numbers. TMX and Lua keep the encoding that the map has. To write
Tiled's JSON to a name in *.json*, give *--format tmj*.

# LUA

The output is a Lua file that returns the same table as Tiled's own Lua export. Objects always get
their templates' values. Without *--embed*, an external tileset is only a *name*, a *firstgid* and a
*filename*; a tileset can be written as Lua by itself.

The keys that came after Tiled 1.8, such as a layer's *class*, are there only if the map sets them.
Numbers keep all their digits. Text from the map is always quoted, so loading it runs no code from
there.

# PACKING

A game seldom uses all the tiles of its sheets. *--pack* does what *--embed* does, and also writes new
sheets, called atlases, with only the tiles that are used. They go into *--out-dir*, or beside the file
of *-o*. That folder then works wherever it is moved, and its maps look the same as before, animations
included. A last line says what was saved:

```
packed 642 tiles of 10 maps: 1 image of 46.9 KiB in place of 13 of 1.4 MiB, 96% saved
```

## Atlases

All maps of a run share the atlases, so pack a game in one run. An atlas has the tiles that cells,
objects and animations show. *A tile that only the game's code uses is left out*; to keep it, place it
on a hidden layer.

Tiles with the same pixels, class, properties, collision shapes and animation become one. The edge of
each tile is repeated outwards by a pixel, so that no seams show when the engine scales it. A colour
key becomes transparency.

Tiles share an atlas if they have one size, and their tilesets agree in offset, alignment, class and
properties. An atlas is at most 4096 pixels wide and high, and further tiles start another. In the
map, they are tilesets with names such as *atlas-16x16* and *atlas-16x16-2*. A tile that is too large
for any atlas, and an animation whose frames differ in size, go into the tileset *images*, which has a
file for each picture.

The name of each image ends in a checksum, as in *atlas-16x16-54e12859.png*, so that a later run never
changes the art of an earlier one, and a browser never shows an old atlas. *--prune* deletes the
images that no map needs any more. Have the game take the names from the map, as here in Phaser:

```
for (const { name, image } of this.cache.tilemap.get("town").data.tilesets) {
  this.load.image(name, `web/${image}`);
}
```

## Maps

Cells and objects get new gids, so a game must know tiles by class or property, and not by number.
They keep their flips. Classes, properties, collision shapes and
animations follow their tiles. Wang sets, terrains and probabilities serve only the editor, and are
left out. A cell or an object whose tile does not exist loses its gid, with a warning.

A folder's worlds are written too, and name the packed maps. A map that is missing, excluded or
outside the folder is left out of its world, with a message.

The image of an image layer is copied. One with a colour key, or in a format other than PNG, JPEG
and WebP, becomes a PNG.

A *file* property that names another map of the run, as a door's target may, is changed to name that
map's output, in a world too. Other files, such as music, are not copied. Their
path still leads to the original, and a note says so if that lies outside the folder.

# EXAMPLES

Write a map for Phaser, and for LÖVE:

```
scenec maps/island.tmx --embed -o web/island.json
scenec maps/island.tmx --embed -o love/island.lua
```

Pack a folder of maps:

```
scenec maps --pack --out-dir packed
```

# SEE ALSO

*scenec*(1), *edkit-tiled*(5), *edkit*(7)
