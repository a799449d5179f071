scenec(1)

# NAME

scenec - compile, check, compare and convert scenes

# SYNOPSIS

*scenec* [_options_] _input_ [*--scene* _name_] [*-o* _file_]

*scenec* [_options_] _input_... *--out-dir* _dir_ [*--format* _format_]

*scenec* [_options_] _input_... *--check*

*scenec* [_options_] *--diff* _old_ _new_ [*-o* _file_*.png*]

*scenec* [_options_] *--dump* _map_

# DESCRIPTION

*scenec* reads the scenes of a VFXLand project, resolves every name, slot and expression, and writes
the result in the format that the output's ending names. With no output it prints JSON.

An _input_ is one of these:

- a script with one scene or many, in any dialect of *edkit-scene*(5)
- a project's folder, or a file that its scenes share, for all of its scenes
- an object list (*.obj.f* or *.iol*), for the scene that reads it
- a compiled scene, as in *edkit-scene-json*(5)
- a Tiled map, as in *edkit-tiled*(5)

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
moved there, a space in a name becomes *-*, and names that then collide get a number. An object whose
prefab number is undefined gets an empty prefab such as *[prefab-7]*.

## Replacing files

An earlier output is replaced, so a build can run again. These hold someone's work, and if they would
change, that is an error without *--force*:

- a *.tmx* output, a script named by *-o* or its object list, once it has been edited in any way or
  saved in Tiled: a map or a script ends with a comment that holds the checksums, and one without it
  is kept
- a *.tmj* output that is not laid out as *scenec* writes it, as after a save in Tiled; JSON has no
  comments, so a number that was changed in a text editor is not noticed
- a script that is another scene
- a Tiled map, or YAML of another kind, where a compiled scene would go
- an *.iol* file in *data/levels*
- each *.stm* file, sheet and *.tad* file that comes with an output, and each script of *--out-dir*

So a build rule that turns a Tiled map into a script needs *--force*, for the maps. Even then
*prefabs.f* is only added to, and a file that the run reads is never replaced.

## Losses

What the format cannot hold is an error that names it. *--lossy* drops it and lists it as a warning.

Behaviour code, sounds, scene indexes, automatic numbers and bytes that the engine ignores are no part
of a scene. Writing a script tells how much of that stays behind.

# OPTIONS

*-o*, *--output* _file_
	Write one scene to _file_; *-* is standard output.

*--out-dir* _dir_
	Write every scene of every input into _dir_, each under its own name.

*--format* _format_
	One of the formats above. The default is the output's ending, or else *json*.

*--scene* _name_
	Take only this scene.

*--root* _dir_
	Take _dir_ as the project's root instead of searching for it. A compiled scene that has left its
	project needs this to find its maps and bitmaps.

*--allow-missing*
	Make a missing map or bitmap and an undefined prefab a warning. A layer is left out with its map
	or sheet, an object with its prefab, and a sprite without its bitmap is not drawn.

*--iol-numbers* *float*|*fixed*
	Read the fractions in binary object lists this way, whatever their values suggest.

*--iol-write* *float*|*fixed*
	Write them this way. The default is *--iol-numbers*, or else what the scene's own list has, or
	else *fixed*.

*--embed*
	Put the cells and tile attributes into JSON or YAML, for an engine that reads nothing else but
	the images.

*--lossy*
	Drop what the format cannot hold. In an *.iol* file, a sprite's size is rounded up to a multiple
	of 16 and objects after the 256th are left out.

*--force*
	Replace scripts, lists, maps and sheets that hold someone's work.

These look at their inputs and convert nothing. *edkit-inspect*(7) has the details.

*--check*
	Report every fault of projects, scenes and Tiled maps, and what a project does not use.

*--diff*
	List the cells, objects and values that differ between two inputs, whatever their encodings.
	*-o* _file_*.png* marks them on the second.

*--dump*
	Print a map, an *.stm* or an *.iol* file as stable text, as *git diff* needs it.

*--flips* *promotion*|*vfxland*
	Read the flips of *.stm* inputs this way.

*--tileset* _file_, *--tile* _width_*x*_height_
	Draw the difference of two *.stm* inputs with this sheet and tile size.

*edkit*(7) describes the options that all tools share.

# DIAGNOSTICS

*edkit-scene*(5) lists those about scripts and object lists, and *edkit-scene-json*(5) those about
compiled scenes. *edkit-inspect*(7) has those of *--check* and *--diff*, and *edkit-tiled*(5) those
about Tiled maps.

*unknown-format*
	The input is of no kind that *scenec* reads.

*no-scene*, *many-scenes*
	The input has no scene, or none of that name; or it has several, and there is one output.

*loss*
	The format cannot hold something.

*left-behind*
	A note on what is no part of a scene and was not written.

*overwrite*
	A file exists with other contents, *prefabs.f* ends in a comment that would swallow new
	prefabs, a new prefab would clash with one that a scene there defines for itself, or
	an indexed project would be migrated into its own folder.

*prefab-differs*
	A warning that the project written to has another prefab of this name. It stays as it is, and
	each object states all that differs from it, so the objects are the same.

*table-full*
	The project written to has no room for more prefabs or bitmaps.

*iol-numbers*
	As a warning: the list just written can be read back only with *--iol-numbers*.

# EXIT STATUS

0 when done, 1 for errors in the input, 2 for a bad command line, and 3 if the job could not be done.
After an error nothing is written. *--diff* also gives 1 when the inputs differ.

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
*edkit-inspect*(7), *edkit*(7)
