edkit-aseprite(5)

# NAME

edkit-aseprite - Aseprite's files

# DESCRIPTION

Aseprite is a pixel-art editor. edkit reads the *.aseprite* and *.ase* files that it saves, with no
export step: layers, frames and tilemaps, in RGBA, grey or indexed colour. It draws a sprite as Aseprite
1.3 exports it, with all of its blend modes. It never writes one.

# AS AN IMAGE

A file can stand wherever an image is named: as a sheet or a bitmap of a scene, a Tiled map or an LDtk
project, after *--tileset*, or as a picture for *png2stm*(1). The image is the sprite's first frame,
with its visible layers.

# AS A MAP

A sprite can also be the input of *stm2png*(1) or *scenec*(1).

*--time* picks the frame by the frames' durations. A frame starts at the very millisecond at which the
one before it ends, and the animation loops. *--animate* draws all the frames. Tags are ignored.

*--show-layer* and *--hide-layer* take the names of layers and groups. Hidden layers and reference
layers are drawn only with *--show-layer*. A group's own opacity and blend mode count only if the file
was saved with Aseprite's setting that composites groups.

For *--grid* and *--cell-pixels*, the grid is that of the first tilemap, or else the sprite's own.

A search of a folder finds sprites only if it finds no maps or scenes, since beside those they are
likely to be tile sheets.

# CONVERTING

edkit reads a sprite as a Tiled map, so *edkit-tiled*(5) says how it is checked, compared and converted.

A tilemap that is the same in all frames is a tile layer with its tileset, without the tiles that lie
wholly off the canvas. Any other layer is a tile layer of one large tile, which is animated if the layer
changes. Tiled rounds translucent colours a little differently.

A Tiled map cannot hold a cel's z-index, or the blend modes hue, saturation, color, luminosity,
subtract and divide. These give the error *loss*, unless *--lossy* is given.

# DIAGNOSTICS

*bad-image*
	The file is damaged, is one of Adobe's swatch files, or has a tileset whose tiles are in another
	file.

*truncated*
	The file is cut short.

*limit*
	The cels would unpack to more than *edkit*(7) allows. This is checked before each is unpacked.

# EXAMPLES

Draw the frame that shows after 300 ms, and then the animation without one of its layers:

```
stm2png ../artists/lamp.aseprite --time 300 --scale 4 -o lamp.png
stm2png ../artists/lamp.aseprite --hide-layer glow --animate -o flicker.png
```

Convert it to a Tiled map:

```
scenec ../artists/lamp.aseprite -o lamp.tmx
```

# SEE ALSO

*stm2png*(1), *scenec*(1), *png2stm*(1), *edkit-tiled*(5), *edkit*(7)
