scenec(1)

# NAME

scenec - convert, check and compare tile maps and scenes

# SYNOPSIS

*scenec* [_options_] _input_ [*--scene* _name_] [*-o* _file_]

*scenec* [_options_] _input_... *--out-dir* _dir_ [*--format* _format_]

*scenec* [_options_] _input_... *--check*

*scenec* [_options_] *--diff* _old_ _new_ [*-o* _file_*.png* | *--out-dir* _dir_]

*scenec* [_options_] *--dump* _map_

*scenec* [_options_] *--merge* _base_ _ours_ _theirs_ *-o* _result_

*scenec* *--list-rules* | *--explain* _rule_

# DESCRIPTION

*scenec* does the jobs on maps other than drawing them:

[[ *Job*
:[ *Example*
:[ *Details*
|  Convert
:  scenec town.tmx -o town.tmj
:  below
|  Ship to an engine
:  scenec maps --pack --out-dir web
:  *edkit-ship*(7)
|  Find faults
:  scenec maps --check
:  *edkit-inspect*(7)
|  Compare and review
:  scenec --diff old new
:  *edkit-inspect*(7)

An _input_ is a file of Tiled, LDtk, Aseprite, Pro Motion or VFXLand, or a folder of them: see
*edkit*(7). Some inputs need a word more:

- A Tiled world stands for its maps. A Tiled tileset or template can only be converted.
- An *.stm* file needs *--tileset* and *--tile*. With *-o*, several are the layers of one map.
- A file that a VFXLand project's scenes share, such as its *prefabs.f*, stands for all of them.
- An object list (*.obj.f* or *.iol*) stands for the scene that reads it.

## Output formats

The ending of *-o* picks the format, or else *--format* does. Otherwise, and for the ending
*.json*, an output stays in its input's family: a VFXLand scene is compiled, and any other input
becomes Tiled's JSON, which *--out-dir* calls *.tmj*. With no output, *scenec* prints that.

*tmx*, *tmj*
	A Tiled map, in XML or JSON. Nothing is lost between the two, nor when a VFXLand scene goes to
	Tiled and back. See *edkit-tiled*(5).

*tsx*, *tsj*, *tx*, *tj*
	A Tiled tileset and a template, each in XML or JSON.

*lua*
	A Tiled map or tileset as Tiled exports it for LÖVE: see *edkit-ship*(7).

*json*, *yaml*
	A compiled scene: edkit's own plain form of a VFXLand scene, with every name and expression
	worked out. See *edkit-scene-json*(5). To compile a map as JSON, give *--format json*.

*scn.f*
	A VFXLand script, with all that it needs: its object list, prefabs, maps, bitmaps and tile
	attributes. See *edkit-scene*(5).

*iol*
	A scene's objects as the binary list that older versions of VFXLand load. The slots and prefab
	numbers are those of the input's project.

## Losses

Formats differ in what they can hold. A VFXLand scene, for example, has four tile layers at most. If a
conversion would lose something, it stops with the error *loss*, which names it. With *--lossy* it
leaves that out and warns.

Some parts of a VFXLand project belong to no scene: behaviour code, sounds, scene indexes, automatic
numbers, and bytes that the engine ignores. They are not converted, and *scenec* lists them in the note
*left-behind*. A script that is written over keeps its own: see below.

## Writing VFXLand scripts

With *--out-dir* and *--format scn.f*, the folder becomes a project in the newest dialect. Use this to
migrate an old project.

With *-o*, the script and its object list go where you name them. If that is inside a project, the
maps and bitmaps go into the project's folders, and missing prefabs are added to the end of its
*prefabs.f*; nothing else in that file is touched. Otherwise the output's folder becomes a new project.
Runs that add to one project take turns, so they are safe under *make -j*.

The scene keeps its name, whatever the file is called, with a warning if another scene there has it.
Other names change to fit the dialect:

- A numbered prefab and a class from Tiled get brackets: *duck* becomes *[duck]*. Both match a prefab
  of the project with or without its brackets.
- A slot number becomes its bitmap's name, and a slot that the script asked for is kept with
  *load-bitmap*.
- A bitmap outside *data/bitmaps/*, or a map outside *data/*, is copied there.
- A space in a name becomes *-*, and names that then collide get a number. A prefab that is renamed in
  this way gets a warning.
- An object whose prefab number is undefined gets an empty prefab such as *[prefab-7]*.

The scripts use the engine's own words. It has none for scale, rotation and custom fields, so a project
with those needs *edkit.f*: see *edkit-scene*(5).

## Editing a VFXLand scene in Tiled

Convert the scene to a Tiled map, edit that, and convert it back over the script:

```
scenec data/scenes/cave.scn.f -o cave.tmx
scenec cave.tmx -o data/scenes/cave.scn.f
```

The return is a three-way merge. Each cell, field and tile attribute that was changed in Tiled goes into
the project, and all else keeps the project's value. So an untouched map changes no byte, a colleague's
edits survive, and an *.stm* file that scenes share stays shared. If both sides changed the same value,
nothing is written. With *--out-dir* _project_ *--format scn.f*, each map finds its own script.

Only the statements that differ are changed, in the script and in its object list. Comments, behaviour
code, constants, expressions, the script's own prefabs and its other scenes stay as they were written.
An object that changes its place in the list takes along the comments right above it, and the comments
and code beside it or indented below it. A deleted object leaves those behind.

An indexed project stays indexed: *-o scenes.f* edits the scene there, in that dialect, and its *.iol*
file, with the kind of numbers that it has. New prefabs and sprite sheets must be numbered by hand first.

The map holds the scene as it was exported, and a return never changes the map. So that a map can return
many times, the project keeps its last return in *.edkit-returns/*, which Git ignores. Another clone
merges from the export instead, so there a value that has returned once may conflict when it changes
again, and is not taken back to its exported value. Export afresh in each clone.

# OPTIONS

*-o*, *--output* _file_
	Write one map or scene to _file_; *-* is standard output.

*--out-dir* _dir_
	Write every scene and map of every input into _dir_, each under its own name and subfolder.

*--format* _format_
	One of the formats above. With it, *tmj* may be written to a name in *.json*, and *tmx* to one in
	*.xml*.

*--scene* _name_
	Take only this scene, LDtk level or map. A map's name is that of its file, without the ending.

*--root* _dir_
	Take _dir_ as the root of the VFXLand project, instead of searching upwards for it. A compiled
	scene outside its project needs this to find its maps and bitmaps.

*--allow-missing*
	Make a missing map or bitmap and an undefined prefab a warning. A layer is left out with its map
	or sheet, an object with its prefab, and a sprite without its bitmap is not drawn. A scene
	without its object list has no objects.

*--tileset* _file_, *--tile* _width_*x*_height_
	The sheet and the tile size of *.stm* inputs, which name neither. Converting and drawing them
	needs both.

*--flips* *promotion*|*vfxland*
	Which program's marks for a flipped tile the *.stm* inputs have: see *edkit-stm*(5).

*--iol-numbers* *float*|*fixed*
	Read the positions and scales in *.iol* files as floats or as fixed point. The file does not say
	which it has, and by default *scenec* tells from the values.

*--iol-write* *float*|*fixed*
	Write them as floats or as fixed point. The default is *--iol-numbers*, or else what the file
	being replaced has, or else what the scene has, or else *fixed*.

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

## Checking and comparing

These options convert nothing. *edkit-inspect*(7) has the details.

*--check*
	Report faults, such as a missing image or a repeated id, and files that nothing uses.
	*scenec-rules*(7) lists the findings.

*--config* _file_
	Use these settings in place of the nearest *.scenec.yaml*.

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

*--merge*
	Merge two versions of a map by their meaning, as Git's merge driver. See *edkit-merge*(7).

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
	A note that lists what was not written because it is no part of a scene, or of a packed folder.

*overwrite*
	Besides what *edkit*(7) says: *prefabs.f* ends in a comment that would swallow new
	prefabs, a new prefab would clash with one that a scene there defines for itself, or
	an indexed project would be migrated into its own folder. Or the map is of another scene than the
	script holds. Or a script with comments or code cannot
	be edited: it has an error, it has several scenes and none of this name, or other statements
	depend on one that must go. Change the script or delete it; *--force* does not replace it.

*changed-twice*
	The map and the project changed the same value. The message has all three values. Make the two sides
	agree, or export the scene again.

*unknown-base*
	It is not known what was changed in a returning map, as in one that edkit 0.2.0 exported. *--force*
	then replaces the scene by the map. Or the map may be a renamed one, and the message says what to do.

*not-indexed*
	An object for a binary list has a prefab or a bitmap that has no number in the project.

*own-words*
	A note that the scripts need *edkit.f*. A copy of that file in the project's root silences it.

*renamed*
	A warning that a class cannot keep its name as a prefab, so a game that looks for it must change.

*prefab-differs*
	A warning that the target project has a different prefab of this name. That prefab is kept. Each
	object then overrides the fields that differ, so the objects come out right.

*table-full*
	The target project has no room for more prefabs or bitmaps.

*iol-numbers*
	As a warning: the list just written can be read back only with *--iol-numbers*.

# EXIT STATUS

0 when done, 1 for errors in the input, 2 for a bad command line, and 3 if the job could not be done.
After an error nothing is written, unless *--keep-going* is given. *--diff* also gives 1 when the
inputs differ.

# ENVIRONMENT

See *edkit*(7).

# EXAMPLES

Convert a Tiled map to Tiled's JSON, and then a whole folder:

```
scenec maps/island.tmx -o island.tmj
scenec maps --out-dir web
```

Compile one VFXLand scene, and then all of them with their cells:

```
scenec data/scenes/village.scn.f -o village.json
scenec prefabs.f --out-dir build --format yaml --embed
```

Write a scene's objects for an older VFXLand:

```
scenec data/scenes/cave.scn.f -o cave.iol
```

Start a new project from one scene, and add a compiled scene to it:

```
scenec . --scene cave --out-dir tidy --format scn.f
scenec village.json -o tidy/data/scenes/village.scn.f
```

# SEE ALSO

*prefabdump*(1), *stm2png*(1), *edkit-scene*(5), *edkit-scene-json*(5), *edkit-tiled*(5),
*edkit-ship*(7), *edkit-inspect*(7), *scenec-rules*(7), *edkit*(7)
