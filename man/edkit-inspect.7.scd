edkit-inspect(7)

# NAME

edkit-inspect - check, compare, review and dump scenes and maps with scenec

# SYNOPSIS

*scenec* _input_... *--check* [*--config* _file_]

*scenec* *--diff* _old_ _new_ [*-o* _file_*.png* | *--out-dir* _dir_]

*scenec* *--dump* _map_

# CHECKING

*--check* reads projects, scenes, maps, worlds and *.stm* files, and reports all that it finds in one
run. A folder stands for everything under it. Only errors make the status 1, unless *--strict* is
given. A run with findings ends with their count by rule, unless *--quiet* is given:

```
checked 100 maps: 6 sheet-size, 3 gid-overlap
```

*scenec-rules*(7) lists the rules, as does *--list-rules*, and *--explain* _rule_ prints one. The
errors of reading, such as *tiled-syntax* and *undefined-prefab*, are no rules and cannot be turned
off.

What is unused is judged across all inputs, so give the folder that holds the whole game. Classes
and enums are those of the nearest *.tiled-project*.

A map with layers named like *input\_Ground* and *output\_Ground* holds automapping rules, and is no
level. Only its cells, tilesets and images are checked.

# SETTINGS

Each file is checked with the nearest *.scenec.yaml* in its folder or above it, or with the one that
*--config* names:

```
rules:
  layer-id-duplicate: off
  gid-overlap: error
exclude:
  - maps/drafts
  - "*.old.tmx"
classes:
  door:
    required: [target, key]
    aligned: true
```

*rules*
	Sets each rule to *off*, *note*, *warning* or *error*.

*exclude*
	Patterns of files and folders that get no findings, even if they are named on the command line.
	What an excluded map uses still counts as used. As in *.gitignore*, *\** and *?* match within a
	name, and *\*\** matches any number of folders. A pattern with a slash before its end starts at
	the settings' folder, and any other matches at any depth. There is no *!* and no *[...]*.

*classes*
	What the objects of each class in Tiled maps must be like. *required* lists the properties that
	need a value, and *aligned: true* keeps them on the grid.

A mistake in the settings is an error (*unknown-rule*, *unknown-key*, *yaml-value* or
*yaml-syntax*), and the files that they apply to are not checked.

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
bitmap is the same one if it has the same name or the same bytes.

A tile, a sprite or an image layer whose pixels differ is a change to each map that shows it, also
as a frame of an animation. The rest of a sheet makes no difference.

```
cave: layer 'ground': changed
  tile rocks:12: repainted, in 40 cells
map 'attic': added
```

A compiled scene that lies outside its project finds its files from the root of the other side.

Objects are paired by their values and then by id, so inserting one changes at most the ids of those
that follow. Those without an id are paired by layer, name and class. Layers are paired by name and
then by id, and the scenes, maps and worlds of two folders by name and subfolder.

[[ *The two sides*
:[ *What is compared*
|  Two scenes or projects
:  Sizes, bitmaps, prefabs, layers, cells and objects
|  Two Tiled maps
:  All that the files say, with their tilesets and templates
|  Two worlds
:  Their maps, and where each lies. A missing map is only a warning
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

# REVIEWING

With *--out-dir* _dir_, *--diff* also writes a review into _dir_:

*summary.md*
	Markdown for a pull request: a table of the added, removed and changed maps, and for each
	changed one its picture and the first 40 lines of its differences. It is cut to fit in a comment
	on GitHub. No name from a map becomes a link, a mention or other markup.

_map_*.png*
	The old map on the left and the new on the right, with the changes outlined in the colours above.
	It is cropped to three cells around the changes, unless one affects a whole layer, and each side
	is shrunk to at most 1024 x 1024. A map that cannot be drawn gets the warning *no-picture*.

After an error nothing is written. With *--keep-going*, a map that cannot be read is listed as not
compared, and the others are reviewed.

# CONTINUOUS INTEGRATION

In edkit's repository, *samples/ci/maps.yml* is a GitHub workflow to copy. It annotates a pull request
with the findings, shows the summary on the job's page, and uploads the pictures.
*samples/ci/review-maps* [_commit_ [_dir_]] reviews Git's index against any commit.

That repository also has two hooks for pre-commit, which run the installed *scenec*. *scenec-check*
checks the whole game with *--strict*, and *scenec-review* lists the changes of the commit and writes
their review into *.git/map-review*.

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

Review a copy of a game in which a sprite was repainted:

```
mkdir old new && cp -r data prefabs.f old && cp -r data prefabs.f new
cp data/bitmaps/bat.png new/data/bitmaps/duck.png
scenec --diff old new --out-dir review || cat review/summary.md
```

Read a binary map:

```
scenec --dump data/levels/cave-props.stm
```

# SEE ALSO

*scenec*(1), *scenec-rules*(7), *prefabdump*(1), *stm2png*(1), *edkit-scene*(5), *edkit-stm*(5), *edkit-tiled*(5),
*gitattributes*(5)
