#pragma once

#include "edkit/inspect/contents.hpp"
#include "edkit/inspect/lines.hpp"

namespace edkit::inspect {

/// Writes a line for each value and for each row of cells. The text names no
/// input file, and a small edit of the map changes little of it.
void write_dump(const Contents& contents, Lines& lines);

}  // namespace edkit::inspect
