#pragma once

#include "edkit/cutting/cutter.hpp"
#include "edkit/map/stm.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

/// Writes the maps of a cut. One that its format cannot hold is an `InputError`.
namespace edkit::cutting {

void write_stm(const CutMap& map, map::StmFlips flips, const Destination& target, Files& files);

/// The map names the sheet as the file `sheet`.
void write_tiled(const CutMap& map, const Result& cut, const Path& sheet, tiled::Syntax syntax,
                 const Destination& target, Files& files);

}  // namespace edkit::cutting
