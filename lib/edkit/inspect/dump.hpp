#pragma once

#include <span>

#include "edkit/inspect/contents.hpp"

namespace edkit::inspect {

/// Writes a line for each value and for each row of cells, and closes `output`. The text names no
/// input file, and a small edit of the map changes little of it.
void write_dump(std::span<const Entry> maps, Output& output);

}  // namespace edkit::inspect
