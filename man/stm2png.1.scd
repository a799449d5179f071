stm2png(1)

# NAME

stm2png - draw .stm maps, scenes and Tiled maps as PNG pictures

# SYNOPSIS

*stm2png* [_options_] _map_|_world_ *-o* _file_

*stm2png* [_options_] _layer_*.stm*... *--tileset* _file_ *--tile* _size_ *-o* _file_

*stm2png* [_options_] _map_... *--out-dir* _dir_

# DESCRIPTION

*stm2png* draws a Pro Motion map (*edkit-stm*(5)), a scene with its objects (*edkit-scene*(5)), or a
Tiled map in TMX or JSON (*edkit-tiled*(5)). A scene may be named by its script, its compiled form
or its project's folder, and any folder stands for the maps under it (*edkit*(7)). Sheets may be
PNG, JPEG, GIF, WebP, BMP or PCX. A missing file is an error.

With *-o*, a world is one picture of all its maps in their places. With *--out-dir*, each of its maps
is a picture. A large world is drawn in strips, and only the maps that cross a strip are in memory.

Every option works on every format, in this order: the layers and the time, the overlays, the
canvas or the camera, the region, the trim, the background (under the lowest layer), and the size.

Pixels are blended source over, with straight alpha, and rounded to nearest after each layer. The
PNG has a palette if its colours fit in one, and is otherwise RGB if it is opaque or else RGBA. Its
bytes do not depend on the number of threads or on the processor.

A large picture is never in memory whole. Only the tiles that the picture shows are decoded, and a
PNG sheet is read no further than the last of them. So a sheet that is damaged below that row still
draws; *scenec --check* reads sheets to their end.

# OPTIONS

*-o*, *--output* _file_
	Write one picture. Several *.stm* maps are its layers, bottom first.

*--out-dir* _dir_
	Write _dir_*/x.png* for each map or scene *x*, on all cores. The subfolders of a folder are
	mirrored. With *--keep-going*, a map with an error holds back no other picture. Maps share their
	sheets, of which a run keeps the 128 MiB that were used last.

*--small*
	Take several times as long, for a smaller file with the same pixels.

## Reading

*--tileset* _file_, *--tile* _w_*x*_h_
	The sheet and the tile size of *.stm* maps, which name neither. Here and below, one number gives
	a square.

*--flips* *promotion*|*vfxland*
	How *.stm* maps mark a flipped tile. It is needed only when their cells leave that open. For a
	scene, it overrides the engine's reading.

*--scene* _name_
	The scene or map to draw, where the input holds several. A map is named after its file.

*--world-depth* _n_
	Of an LDtk world with several floors, draw this one. The default is 0.

*--root* _dir_, *--iol-numbers* *float*|*fixed*
	How to read a scene's project, as for *scenec*(1).

*--allow-missing*
	Warn of a file that a scene or a Tiled map names and that is missing, and draw the rest.

## Content

*--show-layer* _name_
	Draw this layer, even if the map hides it, and none that is not named. A group brings its
	visible children. It may be given many times.

	A name has any letter case. The layer of an *.stm* file is named after it, without folder or
	ending, and a scene's objects are *objects*. A number that is no layer's name counts layers and
	groups from 0, bottom first and each group before its children. In a scene it is the layer's
	index, and the objects are 4. In a world or with *--out-dir*, a layer need only exist in one of
	the maps.

*--hide-layer* _name_
	Leave out this layer or group. It may be given many times, and wins over *--show-layer*.

*--no-objects*
	Leave out a scene's objects, or a Tiled map's object layers.

*--show-object* _name_, *--hide-object* _name_
	Draw only the objects of this name, or leave them out. Each may be given many times, in any
	letter case, and hiding wins. Other layers stay, and an object that the map hides stays hidden.
	A scene's objects are named after their prefabs.

*--time* _ms_
	Draw animated tiles as they are after this many milliseconds.

*--animate*
	Write an animated PNG of one seamless loop, from *--time* on. It has a frame wherever a pixel
	changes, and each frame stores only the rectangle that changed. The first frame is the still
	picture, which is what a viewer without animation shows.

	The loop lasts until all the animations in the picture repeat together. If that takes more than
	a minute, and longer than any one of them, give *--duration*. If they all come to a stop, the
	picture plays once. *--trim* keeps what any frame draws.

*--duration* _ms_
	With *--animate*, loop after this many milliseconds, even if that leaves a seam.

*--background* _colour_
	Paint a colour behind everything: _RRGGBB_ or _RRGGBBAA_ in hexadecimal, with or without *#*, or
	*black* or *white*. *map* is the map's own background colour. In a world, each map paints
	its own behind its grid.

*--grid*
	Outline the cells in magenta. A scene's grid is that of its lowest layer.

*--shapes*
	Draw a Tiled map's rectangles, ellipses, capsules, polygons, polylines and points, and the boxes
	of its texts, as the editor does. A shape has the colour of its class, or else of its layer, or
	else grey. Lines are two pixels of the map wide, and keep that width when the picture shrinks.

*--collisions*
	Draw the collision shapes of tiles and tile objects in the same way, over all layers.

*--attributes*
	Wash each cell whose tile has attributes in the *.tad* file beside its sheet. Each bit that is
	set gives an upright stripe: from bit 0, red, green, blue, yellow, cyan, orange, violet and
	white, and round again.

## Frame and size

*--canvas* *grid*|*all*
	Make the picture exactly the map's grid or the scene's size, or let it grow to hold every tile,
	object and image that is drawn. By default, a Tiled map has the canvas that Tiled gives it
	(*edkit-tiled*(5)), and a world that of its maps' grids.

*--camera* _x_*,*_y_, *--view* _w_*x*_h_
	Draw what the player sees when the view's top-left corner is at this pixel of the map, with each
	layer moved by its parallax. The defaults are 0,0 and 320x240. Without either option, parallax
	is ignored.

*--region* _x_*,*_y_*,*_w_*,*_h_
	Keep this part, in pixels from the picture's top-left corner and before any scaling. Only the
	tiles in it are decoded.

*--trim*
	Cut off the margins in which nothing is drawn.

*--scale* _n_
	Make each pixel a crisp square of _n_ by _n_.

*--fit* _w_*x*_h_
	Shrink the picture, if it is larger, to fit in this size with its shape kept. Each pixel is the
	exact mean of the area that it covers, so tiles leave no seams. Empty parts of the map cost
	nothing, and only the shrunk picture has to be within the limits.

*--cell-pixels* _n_
	Resize in the same way, so that each cell is _n_ by _n_ pixels. A diamond or a hexagon is _n_
	wide, and keeps its shape.

*edkit*(7) describes the options that all tools share.

# DIAGNOSTICS

Errors:

*unknown-format*
	The input is no map or scene.

*not-a-layer*
	With *-o* there are several inputs, and one is no *.stm* file.

*no-tileset*
	An *.stm* file is given without *--tileset* and *--tile*. It is a warning if the file lies in a
	folder beside other maps.

*stm-signature*, *stm-size*, *truncated*
	An *.stm* file has another signature or a side of 0, or it or a *.tad* file is cut short.

*ambiguous-flips*
	The map could be read in two ways; give *--flips*.

*bad-image*
	A sheet is damaged, or of another format.

*narrow-sheet*
	The sheet is narrower than one tile.

*unknown-layer*, *unknown-object*, *no-scene*
	An option names what the input does not have. For a layer, a note lists those that it has.
	*no-scene* is also for a folder with no map.

*many-scenes*
	With *-o*, the input holds several maps or scenes.

*no-grid*
	*--grid* or *--cell-pixels* is given for a scene with no layer.

*long-loop*
	The loop of *--animate* is too long, or has too many frames; give *--duration*.

*limit*
	The map or the picture is past a limit that *edkit*(7) states.

Errors where nothing would be left, and otherwise warnings:

*region-outside*
	The region reaches outside the picture, and is cut.

*empty-picture*
	The map has no size, or *--trim* found nothing drawn and left one pixel.

Warnings:

*tile-out-of-range*
	Cells name a tile beyond the sheet, and draw nothing.

*lost-flip*
	A scene's map has a Pro Motion flip that the engine does not show.

*trailing-bytes*
	An *.stm* file goes on after its last cell.

*unused-tileset*
	*--tileset* is given, and no input is an *.stm* file. Other maps name their own sheets.

*no-attributes*, *no-background*
	*--attributes* or *--background map* found nothing to show.

*only-shapes*
	A layer or an object that is asked for draws nothing without *--shapes*.

The note *no-animation* says that *--animate* found nothing that moves, and wrote a still picture.

*edkit-scene*(5) and *edkit-tiled*(5) list the faults in those formats, and *edkit*(7) the errors of
reading and writing that all tools share.

# EXIT STATUS

0 if the pictures were written, 1 for errors in the input, 2 for a bad command line, and 3 if the
job could not be done, as on a full disk. After an error no picture is written, unless
*--keep-going* is given.

# ENVIRONMENT

*NO_COLOR*
	If it is not empty, diagnostics have no colour unless *--color always* is given.

# EXAMPLES

Draw a scene with its objects, and then a part of it, enlarged:

```
stm2png data/scenes/village.scn.f -o village.png
stm2png data/scenes/village.scn.f --region 32,16,160,120 --scale 3 -o detail.png
```

Draw two maps as layers:

```
stm2png data/levels/cave-ground.stm data/levels/cave-props.stm \\
    --tileset data/bitmaps/tilesets/cave.png --tile 16 -o cave.png
```

Check which tiles are solid:

```
stm2png . --scene village --no-objects --grid --attributes -o check.png
```

See what the player sees:

```
stm2png . --scene village --camera 80,0 --view 320x240 -o view.png
```

Draw a world in motion, and then with its triggers:

```
stm2png maps/coast.world --animate --scale 2 -o coast.png
stm2png maps/coast.world --shapes -o triggers.png
```

Make a minimap of every scene and of a Tiled map:

```
stm2png . maps/island.tmx --cell-pixels 4 --out-dir minimaps
```

# SEE ALSO

*scenec*(1), *edkit-stm*(5), *edkit-scene*(5), *edkit-tiled*(5), *edkit*(7)
