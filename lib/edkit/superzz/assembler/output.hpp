#pragma once

#include "edkit/base/bytes.hpp"
#include "edkit/base/files.hpp"
#include "edkit/superzz/assembler/assembler.hpp"

namespace edkit::assembler {

/// The lump file that the engine imports. `options` are those of the assembly: with `list_names`
/// the file has a DEBUG lump, and with `editor` the editor's two.
Bytes lumps_of(const Assembly& assembly, const Options& options);

/// Writes that file, but never as a source or over a world. Earlier output is replaced even if it
/// is named like a world.
void write_lumps(Files& files, const Path& path, const Assembly& assembly, const Options& options);

/// Throws an `InputError` if the file is a world, whatever its name. Returns whether it is an
/// assembler's output instead.
bool protect_world(const Files& files, const Path& path);

}  // namespace edkit::assembler
