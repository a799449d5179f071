edkit-merge(7)

# NAME

edkit-merge - merge two versions of a map by their meaning

# SYNOPSIS

*scenec --merge* _base_ _ours_ _theirs_ *-o* _result_

# DESCRIPTION

Git merges by lines, so it stops when two people paint one layer or both add an object. *--merge*
takes the changes from _base_ to _theirs_ and makes them in _ours_, cell by cell and field by field.

The inputs are three Tiled maps, tilesets or templates, in TMX or JSON, or three *.stm* layers. They
are known by their contents, and no file that they name is opened. _result_ may be _ours_. It keeps
our encoding and layout, and every line that needs no change. Comments that only _theirs_ has are not
copied.

# GIT

Name the driver in *.gitattributes*:

```
*.tmx merge=edkit
*.tmj merge=edkit
*.tsx merge=edkit
*.tsj merge=edkit
*.stm merge=edkit
```

and define it once in each clone, or with *--global* for all:

```
git config merge.edkit.driver 'scenec --merge %O %A %B -o %A'
```

*git merge*, *git rebase* and *git cherry-pick* then use it. In a rebase, _ours_ is the branch that is
rebased onto. In a project with TypeScript, give the folder too: *maps/\*.tsx*.

# WHAT MERGES

A cell or a field that one side changed takes that side's value. Versions, encodings and defaults that
are only spelled out are no change.

*Tilesets*
	A tileset is known by its file's name, its own name or its image. Ours keep their order, and new
	ones follow. If no version shows how many tiles a tileset has, 65,536 gids are left free after it,
	until Tiled next saves the map.

*Layers and objects*
	They may be renamed, reordered, and moved to another group or layer. An object without an id is
	known by its name, class, place, properties and neighbours in the file. What both sides added
	alike is added once, as is a layer that both added under one name.

*Ids*
	If both sides gave out one id, theirs gets a new id, and their *object* properties follow it.

*Resizing*
	If one side resized a finite map or moved all its contents, the other side's changes move along.
	The offset is found from patches of cells and from objects that occur once in each version. On a
	staggered or hexagonal map, only a resize that keeps the top left corner is followed.

A property's value, an animation and an outline are each one field.

# CONFLICTS

These are conflicts:

- The sides gave one cell or field different values, or ordered the same layers differently.
- One side deleted what the other changed, painted with, or referred to.
- One side changed the width of an embedded tileset's image, and the other painted by the old numbers.
  For a tileset in a file of its own, the map does not show this.

Each is reported as *merge-conflict*, with its place and the three values. The result has all else
merged, and our value at each conflict. It also has a magenta object layer named *MERGE CONFLICTS*, with
an object over each conflict. The object's property *edkit:conflict* says what it marks, and *base*,
*ours* and *theirs* hold the values. A tile is written as _tileset_*:*_id_, followed by *h*, *v* or *d* if
it is flipped. The cells of a whole layer that we deleted are not listed.

Open the map in Tiled, settle each conflict, delete the layer, and run *git add*. *scenec --check* fails
while a marker is left. A tileset or a template gets only the property *edkit:conflict*. An *.stm* layer
can hold no marker, and its cells are reported as 32-bit words.

Nothing is written, and so _ours_ stays as it is, if:

- an input cannot be read, or _ours_ is in UTF-16 or in the JSON of Tiled before 1.2;
- _base_ is empty, because both sides added the file, and the two differ;
- both sides changed the width, or both the height, in different ways;
- one side changed a place that the other cut off, or that cannot be found after the other's resize;
- one side moved something into a layer or group that the other deleted;
- the two changes together would give a map that cannot be read;
- an object of theirs needs a new id, and a member of a class may refer to it: JSON does not say.

*git checkout --theirs* _file_ then shows the other version.

# EXIT STATUS

0 for a clean merge, and 1 for a conflict of any kind. *edkit*(7) has the others.

# EXAMPLES

Merge two edits of one line:

```
sed 's/renderorder="right-down"/renderorder="left-up"/' maps/shore.tmx > ours.tmx
sed 's/<map /<map class="Town" /' maps/shore.tmx > theirs.tmx
scenec --merge maps/shore.tmx ours.tmx theirs.tmx -o ours.tmx
```

# SEE ALSO

*scenec*(1), *edkit-inspect*(7), *edkit-tiled*(5), *edkit*(7), *gitattributes*(5)
