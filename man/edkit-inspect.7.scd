edkit-inspect(7)

# NAME

edkit-inspect - check, compare and dump scenes and maps with scenec

# SYNOPSIS

*scenec* _project_... *--check*

*scenec* *--diff* _old_ _new_ [*-o* _file_*.png*]

*scenec* *--dump* _map_

# CHECKING

*--check* reads projects, scenes, Tiled maps and *.stm* files, and reports all that it finds in one
run. A folder stands for every scene and map under it. Only errors make the
status 1, unless *--strict* is given.

Besides the errors of reading, such as *missing-file* and *undefined-prefab*, and the warning
*engine-limit*, it gives these warnings:

*case-mismatch*
	A script or a Tiled map names a file in another letter case than the disk has, which works only
	where case is ignored.

*tile-out-of-range*
	Cells name a tile that their sheet or tileset does not have.

*frame-out-of-range*
	The rectangle of a prefab or an object reaches past its bitmap. One at the bitmap's corner may:
	the older dialects cannot say less than 16 x 16.

*garbage-cell*
	Cells have flip bytes that no program writes. The scene editor fills a new map with leftover
	memory.

*lost-flip*
	Cells have Pro Motion's horizontal flip, which the engine does not show.

*object-outside*
	No part of an object, scaled and turned as it is, lies in its scene or map.

*unused-prefab*
	No scene places the prefab, and no other prefab is copied from it.

*unused-bitmap*, *unused-tileset*
	A bitmap is loaded, or lies in *data/bitmaps*, and no layer, prefab, object or Tiled map shows
	it. It counts as a tileset if it is in a folder *tilesets* or has tile attributes. In a Tiled
	map: no cell or object uses the tileset, and it is not one of a scene's bitmaps.

*unused-map*
	No layer uses an *.stm* file that lies in *data* or beside a map that is used.

A project's unused parts are reported only when its root folder is given. Behaviour code is not
read, so what only that uses counts as unused.

# COMPARING

*--diff* lists what changed from _old_ to _new_ on standard output. The status is 0 if nothing did,
and otherwise 1.

```
layer 1: changed
  cell 3, 2: . -> 7h
object 5 [bat]: changed
  position: 84, 52 -> 84.5, 52
```

It compares meaning, not encoding. These make no difference: the dialect or syntax, compression,
chunks, the order and first numbers of tilesets, float or fixed numbers, automatic slots and prefab
numbers, brackets, hyphens for spaces and letter case in a scene's names, and two paths to one file. A scene's
bitmap is the same if it has the same name or the same bytes; its pixels are not compared.

A compiled scene that lies outside its project finds its files from the root of the other side.

Objects are paired by their values and then by id, so inserting one changes at most the ids of those
that follow. Layers are paired by name and then by id, and the scenes and maps of two folders by
name and subfolder.

[[ *The two sides*
:[ *What is compared*
|  Two scenes or projects
:  Sizes, bitmaps, prefabs, layers, cells and objects
|  Two Tiled maps
:  All that the files say, with their tilesets and templates
|  A scene and a Tiled map
:  The scene, and the map converted to one. What a scene cannot hold is a warning and a difference
|  Two *.stm* files
:  Their cells. If the flips of one are ambiguous and *--flips* is not given, the flip bytes
|  An *.stm* file and a map
:  The cells of the map's only tile layer; with several, it is the error *not-comparable*
|  Two *.iol* files
:  Their objects, with numbers for prefabs and bitmaps

With *-o* _file_*.png* it also draws _new_, with removed cells and objects in red, added ones in
green and changed ones in yellow. An object that moved is red where it was. Two *.stm* files need
*--tileset* and *--tile* for this, and two *.iol* files have no picture (*no-picture*).

# DUMPING

*--dump* prints an *.stm* file, an *.iol* file or a Tiled map as text, with a line for each value
and each row of cells. It opens no other file, and the text does not depend on the file's name or
place. A scene can be dumped too, and is read with its project.

A cell is written in the same way as in a difference:

[[ *Cell*
:[ *Meaning*
|  *.*
:  No tile
|  *12*
:  Tile 12; in a dump of a Tiled map, of its first tileset
|  *cave:12*
:  Tile 12 of the tileset _cave_
|  *12hv*
:  With flips: *h* horizontal, *v* vertical, *d* diagonal, *r* turned by 60 degrees, *R* by 120
|  *12/0100*
:  With the flip bytes 01 00, as an *.stm* file has them

Without *--flips*, a dump shows flip bytes and not flips, so that editing one cell cannot change how
the others are read.

To make *git diff*, *git log -p* and *git show* print the changes of binary maps, name the driver in
*.gitattributes*:

```
*.stm diff=edkit
*.iol diff=edkit
*.tmx diff=edkit
```

and define it once in each clone, or with *--global* for all:

```
git config diff.edkit.textconv 'scenec --dump'
```

*git diff --word-diff* then points at the very cells. Git would give up at a version that cannot be
read, such as one with conflict markers. So when Git runs it, which it knows by *GIT\_PREFIX*,
*--dump* prints such a file as it is, with a warning and status 0.

# EXAMPLES

Check a whole game, and fail on warnings too:

```
scenec . --check --strict
```

Make sure that a scene came through Tiled unchanged:

```
scenec data/scenes/cave.scn.f -o cave.tmx
scenec --diff data/scenes/cave.scn.f cave.tmx
```

Draw what differs between two scenes:

```
scenec --diff data/scenes/cave.scn.f data/scenes/village.scn.f -o changes.png >changes.txt || true
```

Read a binary map:

```
scenec --dump data/levels/cave-props.stm
```

# SEE ALSO

*scenec*(1), *prefabdump*(1), *stm2png*(1), *edkit-scene*(5), *edkit-stm*(5), *edkit-tiled*(5),
*gitattributes*(5)
