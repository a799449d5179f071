scenec(1)

# NAME

scenec - compile, check, compare and convert scenes and maps

# SYNOPSIS

*scenec* [_options_] _input_ [*--scene* _name_] [*-o* _file_]

*scenec* [_options_] _input_... *--out-dir* _dir_ [*--format* _format_]

*scenec* [_options_] _input_... *--check*

*scenec* [_options_] *--diff* _old_ _new_ [*-o* _file_*.png* | *--out-dir* _dir_]

*scenec* [_options_] *--dump* _map_

*scenec* *--list-rules* | *--explain* _rule_

# DESCRIPTION

*scenec* reads the scenes of a VFXLand project, resolves every name, slot and expression, and writes
the result in the format that the output's ending names. With no output it prints JSON.

An _input_ is one of these:

- a script with one scene or many, in any dialect of *edkit-scene*(5)
- a project's folder, or a file that its scenes share, for all of its scenes
- an object list (*.obj.f* or *.iol*), for the scene that reads it
- a compiled scene, as in *edkit-scene-json*(5)
- a Tiled map, as in *edkit-tiled*(5)
- an *.stm* file, with *--tileset* and *--tile*; with *-o*, several are the layers of one scene
- a folder of any of these: see *edkit*(7)
- a Tiled world, for its maps
- a Tiled tileset or template, which can only be converted

The files that a project's scenes share are read once, and the scenes in parallel.

## Formats

*json*, *yaml*
	A compiled scene, for an engine to load.

*scn.f*
	A script in the named dialect, with all that it needs: its object list, prefabs, maps, bitmaps
	and tile attributes.

*tmx*, *tmj*
	A Tiled map, in XML or JSON. A scene comes back from it the same, and a Tiled map keeps
	everything: see *edkit-tiled*(5).

*lua*
	A Tiled map or tileset as Tiled exports it for LÖVE: see *edkit-ship*(7).

*tsx*, *tsj*, *tx*, *tj*
	A Tiled tileset and a template, each in XML or JSON.

*iol*
	The scene's objects as a binary list for the old engine, with the slots and prefab numbers of
	the input's project.

## Writing scripts

With *--out-dir*, the result is a project in that folder. This is how an old project is migrated.

With *-o*, the scene and its object list stand where the output is named. If that is inside a
project, the maps and bitmaps go into that project's layout, and the prefabs that it lacks are added
to the end of its *prefabs.f*. Elsewhere the output's folder becomes a project of its own. The scene
keeps its name, whatever the file is called, with a warning if another scene there has it.

Numbered prefabs get brackets around their names, and slot numbers become bitmap names. Slots that
were asked for are kept with *slot:*. A bitmap outside *data/bitmaps/* or a map outside *data/* is
moved there, a space in a name becomes *-*, and names that then collide get a number. A prefab that
is renamed in this way gets a warning. An object whose
prefab number is undefined gets an empty prefab such as *[prefab-7]*.

Runs that add to one project take turns, so they are safe under *make -j*. *prefabs.f* is only ever
added to.

## Coming back from Tiled

A script that a person wrote is protected, as *edkit*(7) describes, so the first return needs
*--force*. From then on the script is an output, until someone edits it again:

```
scenec data/scenes/cave.scn.f -o cave.tmx
scenec cave.tmx -o data/scenes/cave.scn.f --force
```

Each layer remembers what it held when it left. Even with *--force*, only the layers that were
painted in Tiled are written, so a map that several scenes share stays shared, and a scene that was
not touched cannot undo the work on another. A layer that was changed both in Tiled and in the
project, or in two maps, is an error. Tile attributes are treated in the same way. A layer that now
needs a sheet of its own also gets a map of its own.

## Losses

What the format cannot hold is an error that names it. *--lossy* drops it and lists it as a warning.

Behaviour code, sounds, scene indexes, automatic numbers and bytes that the engine ignores are no part
of a scene. Writing a script tells how much of that stays behind.

# OPTIONS

*-o*, *--output* _file_
	Write one scene to _file_; *-* is standard output.

*--out-dir* _dir_
	Write every scene and map of every input into _dir_, each under its own name and subfolder.

*--format* _format_
	One of the formats above. The default is the output's ending, or else *json*. With it, *tmj*
	may be written to a name in *.json*, and *tmx* to one in *.xml*.

*--scene* _name_
	Take only this scene, or the map whose file has this name, without its ending.

*--world-depth* _n_
	The floor of an LDtk world that *stm2png*(1) draws. *scenec* always takes all floors.

*--root* _dir_
	Take _dir_ as the project's root instead of searching for it. A compiled scene that has left its
	project needs this to find its maps and bitmaps.

*--allow-missing*
	Make a missing map or bitmap and an undefined prefab a warning. A layer is left out with its map
	or sheet, an object with its prefab, and a sprite without its bitmap is not drawn. A scene
	without its object list has no objects.

*--tileset* _file_, *--tile* _width_*x*_height_
	The sheet and the tile size of *.stm* inputs, which name neither. Converting and drawing them
	needs both.

*--flips* *promotion*|*vfxland*
	Read the flips of *.stm* inputs this way.

*--iol-numbers* *float*|*fixed*
	Read the fractions in binary object lists this way, whatever their values suggest.

*--iol-write* *float*|*fixed*
	Write them this way. The default is *--iol-numbers*, or else what the scene's own list has, or
	else *fixed*.

*--embed*
	Make the output stand alone, for an engine that reads nothing else but the images. A compiled
	scene gets its cells and tile attributes. A Tiled map gets its tilesets and all that it inherits:
	see *edkit-ship*(7).

*--pack*
	As *--embed*, and write atlases of only the tiles that the maps use. The default format is then
	*tmj*.

*--lossy*
	Drop what the format cannot hold. In an *.iol* file, a sprite's size is rounded up to a multiple
	of 16 and objects after the 256th are left out.

These look at their inputs and convert nothing. *edkit-inspect*(7) has the details.

*--check*
	Report the faults of projects, scenes, maps and worlds, and what none of them uses.
	*scenec-rules*(7) lists the findings.

*--config* _file_
	With *--check*: use these settings in place of the nearest *.scenec.yaml*.

*--list-rules*
	Print the id, severity and summary of each rule of *--check*.

*--explain* _rule_
	Print the reason for a rule, with a bad and a good example.

*--diff*
	List the cells, objects, values and repainted tiles that differ between two inputs or two
	folders, whatever their encodings. *-o* _file_*.png* marks them on the second. *--out-dir* _dir_
	writes a review: a summary in Markdown, and each changed map before and after.

*--dump*
	Print a map, an *.stm* or an *.iol* file as stable text, as *git diff* needs it.

*edkit*(7) describes the options that all tools share.

# DIAGNOSTICS

*edkit-scene*(5) lists those about scripts and object lists, and *edkit-scene-json*(5) those about
compiled scenes. *edkit-inspect*(7) has those of *--check* and *--diff*, and *edkit-tiled*(5) those
about Tiled maps.

*unknown-format*
	The input is of no kind that *scenec* reads.

*no-scene*, *many-scenes*
	The input has no scene or map, or none of that name; or it has several, and there is one output.

*not-a-layer*, *no-tileset*, *unused-tileset*
	See *stm2png*(1).

*loss*
	The format cannot hold something.

*left-behind*
	A note on what is no part of a scene, or of a packed folder, and was not written.

*overwrite*
	Besides what *edkit*(7) says: *prefabs.f* ends in a comment that would swallow new
	prefabs, a new prefab would clash with one that a scene there defines for itself, or
	an indexed project would be migrated into its own folder.

*changed-twice*
	A layer or a table of tile attributes was changed on two sides. Export the scene again, and redo
	one of the changes.

*renamed*
	A warning that a class cannot keep its name as a prefab, so a game that looks for it must change.

*prefab-differs*
	A warning that the project written to has another prefab of this name. It stays as it is, and
	each object states all that differs from it, so the objects are the same.

*table-full*
	The project written to has no room for more prefabs or bitmaps.

*iol-numbers*
	As a warning: the list just written can be read back only with *--iol-numbers*.

# EXIT STATUS

0 when done, 1 for errors in the input, 2 for a bad command line, and 3 if the job could not be done.
After an error nothing is written, unless *--keep-going* is given. *--diff* also gives 1 when the inputs differ.

# ENVIRONMENT

See *edkit*(7).

# EXAMPLES

Compile one scene, and then all of them with their cells:

```
scenec data/scenes/village.scn.f -o village.json
scenec . --out-dir build --format yaml --embed
```

Write a scene's objects for the old engine:

```
scenec data/scenes/cave.scn.f -o cave.iol
```

Write a whole project again in the named dialect, and add a compiled scene to it:

```
scenec . --scene cave --out-dir tidy --format scn.f
scenec village.json -o tidy/data/scenes/village.scn.f
```

# SEE ALSO

*prefabdump*(1), *stm2png*(1), *edkit-scene*(5), *edkit-scene-json*(5), *edkit-tiled*(5),
*edkit-ship*(7), *edkit-inspect*(7), *scenec-rules*(7), *edkit*(7)
