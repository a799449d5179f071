edkit(7)

# NAME

edkit - what the edkit tools have in common

# DESCRIPTION

|[ *edasm*(1)
:< assembles a Super ZZ Zero source
|  *edlint*(1)
:  finds the mistakes in its editor tables
|  *edrun*(1)
:  runs, draws and tests them
|  *scenec*(1)
:  compiles, checks, compares and converts scenes
|  *stm2png*(1)
:  draws maps and scenes
|  *png2stm*(1)
:  cuts pictures into a tile sheet and maps
|  *prefabdump*(1)
:  lists a project's prefabs and bitmaps

Inputs are positional, and *-* is standard input or output. Standard output carries only the product.
Equal input gives equal bytes, whatever the threads, locale or folder. No tool runs anything that an
input tells it to, or uses the network.

## Inputs

Text may have LF or CRLF line ends, a UTF-8 byte order mark, and no last newline. File endings may be
in either case. UTF-16 and Git LFS pointers are refused by name. Tiled's XML may also be UTF-16 or
Latin-1: see *edkit-tiled*(5).

A map or a scene may name a file anywhere, but only one of the kind that it asks for. A script must
end in *.f*, an object list in *.f* or *.iol*, and tile attributes in *.tad*. An image, an *.stm* map,
a tileset or a template must be one by its contents. Any other file is refused, and none of it is
quoted or copied. A link that ends in *.asm .f .iol .tad .tmx .tmj .yaml* or *.yml* must lead to a
file with the same ending.

So a stranger's file cannot put a token or a password into a log. It can still draw or copy any
image, map or script that the user can read, and learn whether a file exists.

## Folders of maps

*stm2png* and *scenec* read the same inputs: a Tiled map or world, an LDtk or Pro Motion project, an
Aseprite file, an *.stm* file, a scene's script or object list, a compiled scene, or a folder. A file is known by its ending, or else by its contents.

A folder stands for all the maps and scenes under it, and finding none is an error. That includes
Tiled's maps that end in *.json* or *.xml*. These are left out:

- hidden files and folders, and the output folder
- the *.stm* files and object lists of a project, which are parts of its scenes
- other *.stm* files, with a warning, if the job needs *--tileset* and there is none
- Tiled's worlds, whose maps are found anyway; *--check* reads them too
- compiled scenes, unless the folder holds nothing else
- the Tiled maps in a project's own folder, when the project is converted, compared or dumped. To
  convert those too, name them or their folder.

*--out-dir* mirrors the subfolders: *stm2png maps --out-dir out* draws *maps/cave/a.tmx* as
*out/cave/a.png*. A project's scenes have no subfolders. If *a.json* lies beside *a.tmx*, it keeps its
ending and becomes *a.json.png*. Files that are named one by one go straight into the output folder,
unless two have one name. Then all get the subfolders that tell them apart.

## Outputs

An output appears whole or not at all, and a run with an error writes nothing unless it has
*--keep-going*. An output is written to a
hidden *.tmp* file beside its place and renamed when all outputs are ready, so the old one survives a
full disk or an interrupt. Only *SIGKILL* or a crash can leave that file behind, and it is safe to
delete.

A link stays a link, and its target is replaced. A pipe or a device gets its bytes at the end of a
good run. A file that would not change keeps its time stamp.

No name inside an input leads outside the output folder. An output whose ending names another
format, such as *-o map.gif* for a PNG, is refused.

## Replacing files

Every tool follows one rule. A name is _typed_ if it was given to an option such as *-o* or
*--depfile*. It is _derived_ if the tool chose it, as with *--out-dir*, in a gallery, or for the
maps and sheets that come with a script.

[[ *The existing file*
:[ *Typed name*
:[ *Derived name*
|  edkit wrote it, and nobody has changed it
:  replaced
:  replaced
|  Someone's source
:  refused
:  refused
|  Anything else
:  replaced
:  refused

So a build can run again and again, and never needs *--force*. That option lifts a refusal, and
names each file that it replaced. An input is never replaced. An empty file, or one that already says
what the output says, is never in the way.

A source is a script, a map, a tileset, a world, an assembly source, or YAML that a person wrote. It is
known by its contents, or by its ending or that of the file that it links to: *.asm .sz0 .f .stm .iol
.tad .pmp .tmx .tmj .tsx .tsj .tx .tj .world .tiled-project*.

edkit knows its own outputs by a checksum at their end. Other line ends do not count as a change.

[[ *Output*
:[ *Where its checksum is*
|  XML, HTML, Markdown, YAML, Lua, scripts, assembly
:  A comment in the last line
|  JSON
:  A last line of 32 spaces and tabs, which no parser notices
|  PNG
:  A private chunk, *edKT*
|  The object list, maps and sheets of a script
:  In the script's comment
|  An *.iol* or *.stm* file by itself
:  In the hidden file *.*_name_*.edkit* beside it
|  The lumps of *edasm*
:  Nowhere: a file with only the assembler's lumps counts as its output

Listings, dumps, depfiles and the lists of *prefabdump* always have typed names, and no checksum.

# OPTIONS

*-j*, *--jobs* _n_
	Work on _n_ threads. The default is the number of cores.

*-k*, *--keep-going*
	With *--out-dir*, write every output whose own input is good, even if others have errors. The
	status is still 1, and no depfile is written.

*--force*
	Replace the files that the rule above protects.

*--depfile* _file_
	Write a rule for Make and Ninja that makes the outputs depend on every file read. Its targets
	are the outputs that were typed, with *-o* first, or else one for each map of *--out-dir*. With
	no output file, the target is _file_ itself.

*--always-write*
	Rewrite outputs that would not change. Make needs this, or it repeats the step as long as an
	input is newer. Meson does not, nor Ninja with *restat = 1*.

*--stdin-filename* _name_
	Take standard input for the file _name_: in messages, and to find its project, world and other
	files.

*--diagnostics* *text*|*json*|*sarif*|*github*
	The form of the diagnostics: see below.

*--strict*
	Treat warnings as errors.

*--color* *auto*|*always*|*never*
	With *auto*, the default, a terminal gets colour unless *NO_COLOR* is set.

*-q*, *--quiet*
	Show no progress and no summaries. Diagnostics remain.

*-v*, *--verbose*
	Say more about the work, on standard error.

*--completion* *bash*|*zsh*
	Print the completion script for a shell.

*--version*, *-h*, *--help*
	Print the version, or the options and some examples.

# DIAGNOSTICS

A run reports all that it finds. Diagnostics go to standard error, except those of *edlint*, which
are its product. Lines and columns count from 1, and a column is a Unicode code point. A place in a
binary file is a byte offset from 0. Control characters are shown as *\\x*_HH_.

*text*
	_file_*:*_line_*:*_column_*: error:* _message_ *[*_id_*]*, and then the line with a caret.

*json*
	An object with the list *diagnostics*. Each has *file*, *line*, *column*, *end_column* (one past
	the last), *severity*, *id*, *message* and *notes*, and *offset* in a binary file. What is
	unknown is null. A note has the same place keys and a *message*.

*sarif*
	SARIF 2.1.0, for code scanning. A result that has no place of its own gets an input's.

*github*
	Workflow commands, which GitHub Actions shows as annotations.

The ids are stable. These come from any tool:

*missing-file*, *cannot-read*, *lfs-pointer*, *text-encoding*, *truncated*
	An input is absent, unreadable, a Git LFS pointer, UTF-16, or cut short.

*wrong-ending*
	A named file, or the target of a link, is not of the kind that is asked for.

*yaml-syntax*, *yaml-value*, *unknown-key*
	A YAML file is malformed, or has a value or a key that does not belong there.

*output-clash*
	An output would replace an input or another output, or a source of another kind.

*overwrite*
	A file in an output's place was edited, or edkit did not write it.

*replaced*
	A note that *--force* replaced such a file.

*depfile-name*
	A file's name has a character that Make or Ninja cannot read in a depfile.

*limit*
	The input is past a limit below.

*cannot-write*, *out-of-memory*, *internal*
	The job could not be done. The last is a fault in edkit.

# LIMITS

Past a limit, a tool stops with the error *limit*, which names it. The cells of layers do not count
as values. A map or a compiled scene that would be too large to read back is not written. The scene
engine's own limits are in *edkit-scene*(5).

The limits bound each map, scene or scenario, not a whole run: a small file can ask for many large
pictures. Give a job that takes files from strangers a time limit and a disk quota.

## All files

|< Size of a file, other than an *.stm* map
:] 256 MiB
|  Size of a YAML file; one value may take a quarter
:  4 MiB
|  Tags, attributes or values in XML or JSON
:  4,000,000
|  Nesting of lists, groups or scripts
:  100
|  YAML nodes repeated by aliases
:  1,000,000
|  Diagnostics shown; reading may stop there
:  1,000

## Editor tables

|< Lumps in a world
:] 262,144
|  Cells written by all *FILL* lines
:  16,777,216
|  Statements to list, lint or run
:  500,000
|  Words in *edlint:* comments
:  20,000
|  Bytes of a string in *TEXT.ED*
:  1,000
|  Steps of a run, scenario or gallery
:  33,554,432
|  Pictures in a gallery
:  2,000
|  Pixels in a picture of a board
:  268,435,456
|  Side of a font's character, in pixels
:  128

## Pictures

|< Pixels of a sheet
:] 67,108,864
|  Pixels of all images of a map or a scene
:  536,870,912
|  Cells of a layer
:  268,435,456
|  Side of a picture as it is written, in pixels
:  1,000,000
|  Pixels of a picture
:  17,179,869,184
|  Pixels of all layers and objects, covered ones too
:  137,438,953,472
|  Distance of a picture from the origin
:  67,108,864
|  Reach of a tile from its cell, in pixels
:  32,768

## Scenes

|< Scenes in a script
:] 10,000
|  Objects in a scene
:  200,000
|  Values on a stack
:  1,024
|  Bytes of a name or a path
:  1,024
|  A length or a place, in pixels
:  16,777,216
|  Embedded cells of a layer
:  16,777,216
|  Cells that go to Tiled as objects
:  524,288
|  Tile overlaps in a sheet built from Tiled
:  1,048,576

## Tiled maps

|< Cells in all layers, once inflated
:] 134,217,728
|  Highest global tile id
:  16,777,216
|  A size, offset or position
:  16,777,216
|  Bytes of a class, or of a layer's or tileset's name
:  1,024
|  Size of a template, times its objects, in all
:  256 MiB
|  Distance of an edge from the origin
:  536,870,912
|  Pixels of embedded, keyed and scaled images
:  134,217,728

## Shipping

|< Side of an atlas, in pixels
:] 4,096
|  Pixels of the different tiles that one run packs
:  268,435,456
|  Properties that a map inherits from classes and tiles
:  256 MiB

## Other editors' files

|< Cells in a map made from one, or from a picture
:] 33,554,432
|  Tilesets of such a map
:  4,096
|  Different tiles that *png2stm* cuts
:  1,048,576
|  Pieces of the entities of an LDtk level
:  262,144
|  Highest IntGrid value
:  65,535
|  Pixels unpacked or composited for an Aseprite file
:  268,435,456
|  Frames times layers of an Aseprite file
:  1,048,576
|  Data unpacked from a Pro Motion project
:  128 MiB
|  Its settings
:  4 MiB
|  Its layers, and its frames
:  10,000

# EXIT STATUS

|[ 0
:< done
|  1
:  errors in the input, a failed test, or a difference
|  2
:  a bad command line
|  3
:  the job could not be done, as on a full disk or a closed pipe

An interrupted tool removes its unfinished outputs and then dies of the signal.

# ENVIRONMENT

*NO_COLOR*
	If it is not empty, there is no colour unless *--color always* is given.

*TMPDIR*
	Where an output of more than 1 MiB waits on its way to a pipe.

# EXAMPLES

Draw a scene, and see what it was made from:

```
stm2png data/scenes/cave.scn.f -o cave.png --depfile cave.d
cat cave.d
```

Lint for code scanning:

```
edlint --diagnostics sarif lantern.asm > edlint.sarif
```

# SEE ALSO

*edkit-asm*(5), *edkit-tables*(5), *edkit-scenario*(5), *edkit-scene*(5), *edkit-scene-json*(5),
*edkit-stm*(5), *edkit-tiled*(5), *edkit-inspect*(7), *edlint-rules*(7),
*scenec-rules*(7)
