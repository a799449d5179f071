edkit-aseprite(5)

# NAME

edkit-aseprite - Aseprite's files

# DESCRIPTION

An *.aseprite* or *.ase* file is a sprite as Aseprite saves it: layers, frames and tilemaps, in RGBA,
grey or indexed colour. edkit draws it as Aseprite 1.3 exports it, with all of its blend modes. It
never writes one.

# AS AN IMAGE

A file can stand wherever an image is named: as a sheet or a bitmap of a scene, a Tiled map or an LDtk
project, after *--tileset*, or as a picture for *png2stm*(1). It is then its first frame, with the
visible layers.

# AS A MAP

```
stm2png lamp.aseprite --time 300 --scale 4 -o lamp.png
stm2png lamp.aseprite --hide-layer glow --animate -o flicker.png
scenec lamp.aseprite -o lamp.tmx
```

*--time* picks the frame by the frames' durations. A frame starts at the very millisecond at which the
one before it ends, and the animation loops. *--animate* draws all the frames. Tags are ignored.

*--show-layer* and *--hide-layer* take the names of layers and groups. Hidden layers and reference
layers are drawn only with *--show-layer*. A group's own opacity and blend mode count only if the file
was saved with Aseprite's setting that composites groups.

The grid is that of the first tilemap, or else the sprite's own.

A folder stands for the sprites in it only if it has no maps or scenes, whose art they are likely to be.

# CONVERTING

edkit reads a sprite as a Tiled map, so *edkit-tiled*(5) says how it is checked, compared and converted.

A tilemap that is the same in all frames is a tile layer with its tileset, without the tiles that lie
wholly off the canvas. Any other layer is a tile layer of one large tile, which is animated if the layer
changes. Tiled rounds translucent colours a little differently.

A cel's z-index is a loss, and so are the blend modes that Tiled lacks: hue, saturation, color,
luminosity, subtract and divide.

# DIAGNOSTICS

*bad-image*
	The file is damaged, is one of Adobe's swatch files, or has a tileset whose tiles are in another
	file.

*truncated*
	The file is cut short.

*limit*
	The cels would unpack to more than *edkit*(7) allows. This is checked before each is unpacked.

# SEE ALSO

*stm2png*(1), *scenec*(1), *png2stm*(1), *edkit-tiled*(5), *edkit*(7)
