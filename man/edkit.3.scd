edkit(3)

# NAME

edkit - the C++ library behind the edkit tools

# SYNOPSIS

```
#include <edkit/edkit.hpp>

int main() {
  edkit::Toolkit kit;
  for (const auto& map : kit.find("maps"))
    kit.draw(map, {.scale = 2}, "out/" + map.name() + ".png");
  return kit.commit() ? 0 : 1;
}
```

Compile as C++20, with the flags of *pkg-config --cflags --libs edkit*.

# DESCRIPTION

A *Toolkit* runs the jobs of the tools, which call it too. It never prints or exits. A job's options
are those of its tool, under the same names with *\_* for *-*; the header lists them.

[[ *Job*
:[ *Tool*
:[ *Returns*
|  assemble(sources, options, target)
:  *edasm*(1)
:  success
|  disassemble(inputs, options, target)
:  edasm --disassemble
:  success
|  lint(inputs, options)
:  *edlint*(1)
:  each input's repairs
|  play(input, options)
:  *edrun*(1)
:  the screen as text
|  gallery(input, folder)
:  edrun --gallery
:  success
|  test(input, scenarios)
:  edrun --test
:  how many passed and failed
|  find(inputs)
:  none
:  the maps and scenes
|  draw(inputs or found map, options, target)
:  *stm2png*(1)
:  success
|  convert(inputs, options, target)
:  *scenec*(1)
:  success
|  check(inputs, options)
:  scenec --check
:  the count by rule, and the repairs
|  diff(before, after, options)
:  scenec --diff
:  how much differs
|  merge(base, ours, theirs, result)
:  scenec --merge
:  the number of conflicts
|  dump(input, options, output)
:  scenec --dump
:  success
|  cut(pictures, options, target)
:  *png2stm*(1)
:  success
|  list_prefabs(project, options)
:  *prefabdump*(1)
:  success

The _inputs_ are one path or a list. A _target_ is a file's path, as for *-o*, or
*edkit::out_dir(*_folder_*)*. A job that reads maps takes *ReadOptions* last, as in
*{.exclude = {"drafts"}}*. The options that all tools share, such as *threads*, *strict*, *force*,
*prune* and *depfile*, go to the constructor. So does *on_note*, a function for a note that cannot
wait for the end of the run, such as the size of a large animation.

## Outputs

No output appears before *commit()*, which follows the rules of *edkit*(7) and returns whether all
has gone well. After an error it writes nothing, unless *keep_going* is set. A file that one job reads
cannot be replaced by another job before the next commit, and until then a toolkit may not see what
others change. A toolkit that has met an error keeps it, so start a new toolkit to try again.

*lint* and *check* share *CheckOptions*, in which *fixing* stands for *--fix* and *--dry-run*. They
write their repairs at once. *lint* takes *world* and *config* in a last argument.

## Diagnostics

*diagnostics().all()* lists the errors, warnings and notes so far. Each has a *severity*, an *id*, a
*message*, a *location* with its *file*, *line* and *column*, and any *repair*. *edkit::report::render*
words them as the tools do. Options that do not go together throw *edkit::UsageError*.

## In memory

A toolkit on a *MemoryDisk* touches no real file:

```
edkit::MemoryDisk disk;
disk.put("game.asm", source);
edkit::Toolkit kit{disk};
kit.assemble("game.asm", {.editor = true}, "game.lumps");
if (kit.commit()) use(*disk.get("game.lumps"));
```

## Speed and threads

A job uses all cores by itself, and reads the tilesets and sheets of its maps once. So one job with
many inputs is faster than many jobs. The maps of one *find* share their sheets too. Call one toolkit
from one thread at a time.

## Scenes

To walk the layers and objects of a VFXLand scene, use *edkit::scene::Reader* from
*<edkit/scene/reader.hpp>*.

# FILES

*samples/library*, which comes with edkit, has four short programs.

# SEE ALSO

*edkit*(7)
