edkit-tiled(5)

# NAME

edkit-tiled - how edkit reads, draws and converts the maps of the Tiled editor

# DESCRIPTION

Tiled is a map editor. *stm2png*(1) draws its maps, and *scenec*(1) converts, checks and compares them.
Tiled's own reference defines the formats, and this page uses its words. It says which files edkit
accepts, how it draws them, and what a conversion keeps. The sections *A SCENE IN TILED* and *A MAP AS A
SCENE* matter only with the VFXLand engine.

# FILES

A map ends in *.tmx*, *.tmj*, *.json* or *.xml*, in any letter case. Whatever a map, a tileset or a
template is called, its first character tells whether it is XML or JSON, so a TMX map can use a JSON
tileset. The JSON of Tiled before 1.2 is read too. A *.json* file whose *format* is *edkit-scene* is
not Tiled's, but a compiled scene: see *edkit-scene-json*(5).

Text is UTF-8. XML may also be UTF-16 or UTF-32, or Latin-1 if its declaration says *ISO-8859-1*.

Cells may be CSV, a JSON array, one XML element each, or base64, plain or compressed with zlib, gzip
or zstd. A layer or a chunk must hold exactly its width times its height. A cell may be written as
*48.0*, and a flipped one as a negative 32-bit number. Data that says zlib may be gzip, and the
reverse.

A path is relative to the folder of the file that holds it, and a backslash counts as a slash. It may
be a *file:* URL. An image may be named without its ending: *fields* finds *fields.png*. A name in
the wrong letter case works, with the warning *case-mismatch*.

A missing tileset, template or image is an error at the place that names it, even if the map shows
nothing of it. With *--allow-missing* it is a warning, and what depends on it is left out.

A name that starts with *:/*, *qrc:* or *ext:*, such as *:/automap-tiles.tsx*, is part of Tiled or
of one of its extensions. It is kept in a converted map. Its tiles are not drawn, and a note says so
if the map uses them.

An image is a PNG, JPEG, GIF, WebP, BMP, PCX or Aseprite file, or is embedded in TMX. Gamma and colour
profiles are ignored, and of a GIF only the first frame counts. A CMYK JPEG and an animated WebP are
refused, and so are SVG, TGA, TIFF and PPM.

An image may also be another map. That is drawn on its own canvas, with its shapes and its background
colour.

## Values from other programs

Map generators and old versions of Tiled write values that today's Tiled would not. edkit reads them
as Tiled does:

- A *bool* property is false if it is empty, *0*, or *false* in any letter case. Otherwise it is true.
- In TMX, a flag such as *visible* is a number. A word there is ignored, so *visible="false"* hides
  nothing, and gives a warning.
- A tile object with no width or height has that of its tile.
- In TMX, *x* and *y* place an image layer that has no *offsetx*. In JSON they do not.
- Of a repeated key in JSON, the last value counts.
- A colour may be *#RGB*.
- In TMX, the properties *animation-frame*_N_ and *animation-delay*_N_, from 0, animate a tile that
  has no animation. A delay is in hundredths of a second.

A number that is *nan* or *inf* is ignored, with a warning. A tile object at such a place is hidden.

## Projects

A map's classes and enums are those of the nearest *.tiled-project* file, in its folder or above.
If a folder has several, edkit takes the first whose *folders* hold the map, or else the first. Tiled's
JSON gives no types for the members of a class, so only the project shows which are files, colours,
objects, floats or enums. The object types in a project's *objectTypesFile*, in XML or JSON, are classes
of objects and tiles.

# DRAWING

The picture is the one that Tiled's own exporter, *tmxrasterizer --no-smoothing* 1.12, makes, without
the shapes and texts. *--shapes* adds the shapes and the boxes of texts; the letters are never drawn.
The pixels are the same, except that:

- translucent pixels are rounded differently, by a few levels
- a tile that is scaled by a fraction, turned by other than a right angle, or placed between two
  pixels may be sampled one pixel away
- isometric cells of an odd size have their corners rounded down, where *tmxrasterizer* shifts them by
  up to two pixels, depending on the sizes of the tiles

## Canvas

The canvas is the area that the picture shows. By default it holds the map's grid and its image
layers, except along an axis on which an image repeats. If tile layers have offsets, each side then
grows by the largest offset in its direction. Hidden layers count, and object
layers do not. Whatever sticks out beyond that is cut off. The background colour is not painted, and
parallax is not applied. *--canvas*, *--background* and *--camera* change these.

A map that edkit converted from another format may have the property *edkit:size*. That is then its
canvas, unless the map has been resized since.

An infinite map reaches as far as the blocks of 16 × 16 cells that hold a tile.

Orthogonal, isometric, staggered, hexagonal and oblique maps are drawn. On an oblique map, *skewx* and
*skewy* move each row and column, and its tiles stay upright.

## Worlds

A *.world* file places several maps side by side. They are drawn as one picture: first the listed
maps in order, and then the files that each pattern matches. The canvas holds the maps' grids and
nothing more. What sticks out of a map covers its neighbours, and its blend modes act on the maps
before it. A map that is missing is an error.

## Tiles

A sheet is cut by its real size, its margin and its spacing; *columns*, *tilecount* and the image's
stated size are not used. A colour key clears the opaque pixels of exactly that colour. A tile of a
collection is its whole image, or the part whose size it gives, and has no colour key.

A tile stands on the bottom-left corner of its cell, moved by its tileset's offset. With
*tilerendersize* *grid* it is scaled to the cell, by the tileset's *fillmode*. It is transposed
first, and then flipped. On a hexagonal map, the diagonal flag turns it by 60 degrees and the flag
below that by 120.

An animated tile shows its first frame, or the one at *--time*. A frame of 100 ms is still shown at
100 ms. An animation that reaches a frame of 0 ms stays there.

A tile's attributes, which *--attributes* shows and a scene keeps, are its integer property
*edkit:attributes*. A tileset where no tile has that takes them from the *.tad* file beside its sheet,
unless it was made from a scene.

## Objects and layers

A tile object is stretched to its size and turned about its position, which is its bottom-left
corner, or its bottom centre on an isometric map, unless the tileset has an *objectalignment*.
Objects are drawn by rising y, unless the layer's *draworder* is *index*. An object that was made from
a template has the template's values, except those that it sets itself.

Visibility, offset, opacity, tint and parallax pass from a group to its layers. Opacity applies to
each tile by itself, so tiles that overlap show through each other. A layer's blend *mode* also
applies to each tile, against all that is drawn before it. The modes are
*normal*, *add*, *multiply*, *screen*, *overlay*, *darken*, *lighten*, *color-dodge*, *color-burn*,
*hard-light*, *soft-light*, *difference* and *exclusion*. A group's mode does nothing. Shapes take
neither a mode nor a tint.

# CONVERTING BETWEEN TMX AND JSON

A map that is converted to *.tmx* or *.tmj* keeps everything: properties, shapes, texts, Wang sets,
editor settings, the encoding of its cells, and attributes that edkit does not know. Cells that were
one element each become CSV.

The output is UTF-8, and means to Tiled what the input did. For that, the values above get Tiled's
usual spelling: *True* becomes *true*, *16.0* becomes *16* where Tiled expects an integer, a tile
object gets its size, and an old image layer gets *offsetx* and *offsety*.

Tilesets, templates and images stay where they are, and the images need not exist. The relative
paths to them, and those in *file* properties, are changed to work from the output's folder, or from
the current one for standard output. A name in the wrong letter case is corrected.

Tiled's JSON does not store the types of a class's members, so a path there looks like any string.
edkit keeps the types under the key *edkit:members*, which Tiled ignores. If an input has neither that
key nor a *.tiled-project*, such a path cannot be adjusted to the output's folder. It stays as it is,
with the warning *stale-path* if it looks like a path.

An image that is embedded in TMX becomes a file in the folder _NAME_*.images* beside a JSON output.

A few things cannot be converted, and give the error *loss*. JSON cannot hold an XML element that is
no part of Tiled's format. TMX cannot hold a control character, or an array or object that is no part
of the format.

A tileset converts between *.tsx* and *.tsj* in the same way, and a template between *.tx* and *.tj*.
Either may also end in *.xml* or *.json*. A search of a folder does not find them, so name them.
*--format tmx* stands for XML and *--format tmj* for JSON: *scenec a.tsx --out-dir web --format tmj*
writes *web/a.tsj*. The maps that use them are not changed.

A world that is named with *--out-dir* has its maps converted, and becomes a world that lists the
outputs in the same places. It keeps its properties and settings. *edkit-ship*(7) describes the outputs
for engines.

## What is left out

Of a map, a tileset or a template
	XML comments, *startx* and *starty*, and what Tiled too ignores in an image, a property or cell data.

Of a project
	A project is not converted. Only *folders*, *objectTypesFile*, and the *name*, *type*, *useAs* and
	*members* of its types bear on a converted map. The rest serves only the editor.

# A SCENE IN TILED

*scenec cave.scn.f -o cave.tmx* turns a VFXLand scene (*edkit-scene*(5)) into a map that Tiled can edit:

[[ *Scene*
:[ *Tiled*
|  The lowest layer's tile size
:  The map's grid
|  A layer of that tile size
:  A tile layer
|  A layer of another size
:  An object layer of tile objects
|  A bitmap
:  A tileset for each size that it is cut at
|  Tile attributes
:  The tile property *edkit:attributes*
|  An object
:  A tile object whose class is its prefab, or a point
|  A prefab's frame
:  A tile of that class, which places the prefab

The tilesets name the scene's bitmaps where they are. A rectangle that is no frame of its bitmap,
and a sheet whose partial last row is used, become images in the folder _NAME_*.images* beside the
map. An object with no picture, or with a scale of 0, is a point.

A scene that goes to Tiled and back is the same scene, also after Tiled has saved the map. What
Tiled has no field for is kept in the custom properties below, which need no attention while editing.
Where one repeats something that Tiled shows, an edit in Tiled wins. For example, an object that is
moved sideways loses the fraction of its x, and keeps its pivot. Hiding, locking or dimming a layer, or
hiding an object, changes nothing in the scene.

## On the map

*edkit:name*, *edkit:index*
	The scene's name, and its index if it has one. With no name, it is named after the file.

*edkit:base*, *edkit:floats*
	The scene as it was exported, compressed, for the merge of a return; and whether its *.iol* file
	holds floats.

*edkit:size*
	The width and height in pixels, if they are not whole tiles.

*edkit:bitmap:*_name_, *edkit:file:*_name_
	Each bitmap, used or not, and its file. The first has a line each for its *slots*, whether they
	are *explicit*, its *path* in the project, and the *attributes* that no tileset holds, as pairs of a
	tile and a word.

*edkit:prefab:*_name_
	Each prefab, placed or not. It has a line for its *number*, whether the source has it
	*numbered*, and each of an object's fields below, without *edkit:*.

## On a tileset

*edkit:bitmap*, *edkit:region*
	The bitmap that it shows, and which part if not all. They are ignored once the tileset's pixels
	differ from the bitmap's.

## On a layer

*edkit:index*, *edkit:map*, *edkit:scroll*
	The layer's number, the path of its *.stm* file, and its initial scroll. Layers that change
	places change numbers.

*edkit:cells*
	The columns and rows of that file. They are ignored once a tile is painted outside them.

*edkit:tile*
	The tile size, which marks an object layer as a layer of the scene.

*edkit:tileset*
	Its sheet, for when it shows no tile.

*edkit:strays*
	Cells with a tile past the end of the sheet, as runs of column, row, count, tile and flips.

## On an object

An object starts with the fields of its prefab. These override them, and what Tiled shows overrides
both.

*edkit:custom:*_offset_, *edkit:flags*
	A custom field, and the spare bits of the engine's *attr* word.

*edkit:position*, *edkit:flip*
	The exact position, and the flips apart from a negative scale.

*edkit:transform*, *edkit:scale*, *edkit:angle*, *edkit:offset*, *edkit:origin*
	Whether the transform is on, and its fields.

*edkit:bitmap*, *edkit:rect*
	The bitmap and rectangle of a point. An empty name is no bitmap.

*edkit:id*, *edkit:prefab-number*
	An id that Tiled cannot have, such as a repeated one; and the number of an undefined prefab.

# A MAP AS A SCENE

Any orthogonal map can become a VFXLand scene, as with *scenec town.tmx -o town.scn.f*. Groups are
flattened. Empty layers, Wang sets and what a tileset says of tiles that the map does not use are left
behind, with a note. An infinite map starts at the corner of its canvas.

Each tile layer becomes an *.stm* file named after the scene and the layer, beside the scene's other
maps or else in *data/levels/*. It uses its tileset's
image as it is if it can. A layer with several tilesets, a collection, a margin, spacing, an offset,
a diagonal flip or tiles of another size than the grid gets a sheet built for it, with a tile for
each different thing that its cells show. An image with a colour key becomes a PNG with alpha.

As a compiled scene, a map always has its cells embedded. Its bitmaps are named where they are, and
built sheets go into the folder _NAME_*.images* beside the output, or into *images* if that is standard
output.

Each tile object, and each point with a class, becomes an object. Its prefab is its class, or else
its tile's class; with neither, it is named after its template, its image, or its tileset and tile.
Tiled draws at the nearest pixel and a scene at the one below, so a position's fraction is kept if
it is below one half, and is otherwise rounded up. An object keeps its name and its properties, but for
classes and lists. A property that names a file keeps its text, wherever the next map is written.

What a scene cannot hold is the error *loss*, which names it. With *--lossy* it is a warning, and
the conversion goes on without:

- a fifth tile layer, a hidden layer, an image layer;
- another orientation, whose cells are then read as a plain grid;
- a layer's opacity, tint, blend mode or class; a tile layer's offset, or its place above objects;
  an object layer's parallax;
- a shape, a text, a hidden object; an object's opacity;
- the animation, collision shapes or class of a tile that the map uses;
- the map's background colour, class or parallax origin;
- any property but those above;
- more than 256 prefabs, 64 tile sheets or 64 sprite bitmaps.

# DIAGNOSTICS

*tiled-syntax*
	The file is not well-formed XML or JSON, or is not the map, tileset or template expected.

*tiled-value*
	An attribute or an *edkit:* property is missing, or has a value that it cannot have. For a
	value that is ignored, it is a warning.

*tiled-data*
	A layer's cells cannot be decoded, or are too many or too few.

*tiled-unsupported*
	The map uses art that is part of Tiled. A note.

*text-encoding*
	From *scenec --check*: the file is not in the encoding that it states, so Tiled cannot open it.

*tiled-cycle*
	A map is an image in itself, or in a map that it shows.

*tiled-project*
	The project cannot be read. *stm2png* draws the map without its types, and warns.

*stale-path*
	A member of a class that no project defines looks like a path, and would not work from the
	output's folder. A warning.

*tile-out-of-range*
	A cell, an object or an animation names a tile that no tileset has. It draws nothing. A warning.

*case-mismatch*
	A tileset, template or image is named in another letter case than its file. A warning.

*bad-image*
	An image is damaged, or is of a format that is not read.

*missing-file*, *limit*
	See *edkit*(7).

*loss*, *left-behind*
	See *scenec*(1).

# EXAMPLES

Draw a map, and write it as JSON in another folder:

```
stm2png maps/island.tmx -o island.png
scenec maps/island.tmx -o web/island.tmj
```

Take a scene to Tiled, and bring it back as a project of its own:

```
scenec data/scenes/cave.scn.f -o maps/cave.tmx
scenec maps/cave.tmx --out-dir from-tiled --format scn.f
```

# SEE ALSO

*stm2png*(1), *scenec*(1), *edkit-scene*(5), *edkit-stm*(5), *edkit-ship*(7), *edkit*(7)
