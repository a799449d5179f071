#pragma once

#include "edkit/ldtk/project.hpp"

namespace edkit::ldtk {

/// The document does not refer to the tree of `level`.
tiled::Document read_level(const ProjectFile& project, std::string_view name, Value level,
                           const tiled::ForeignContext& context, Diagnostics& diagnostics);

}  // namespace edkit::ldtk
