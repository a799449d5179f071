#pragma once

#include <string>

#include "edkit/base/source.hpp"
#include "edkit/superzz/assembler/assembler.hpp"
#include "edkit/superzz/world/elements.hpp"

namespace edkit::tables {

/// Every line of `source` beside its address and cells, and under each editor line what it means.
/// The assembly must have recorded all lines. `elements` may be null.
std::string make_listing(const Source& source, const assembler::Assembly& assembly,
                         const world::Elements* elements);

}  // namespace edkit::tables
