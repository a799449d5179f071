#pragma once

#include <string>

#include "edkit/base/diagnostics.hpp"
#include "edkit/superzz/world/elements.hpp"
#include "edkit/superzz/world/lumps.hpp"

namespace edkit::tables {

/// The editor tables of `file` as a commented source that needs no world, and that assembles to
/// the same tables. It warns of tables that no source gives, such as those with a string twice.
/// Comments name the elements after `elements` or, if that is null, after the file's own.
std::string disassemble(const world::LumpFile& file, const world::Elements* elements,
                        Diagnostics& diagnostics);

}  // namespace edkit::tables
