#pragma once

#include "edkit/base/files.hpp"
#include "edkit/tiled/syntax.hpp"

/// Whether the file that an output would replace holds someone's work. An earlier output does not,
/// so a build can run again.
namespace edkit::convert {

/// A map is an earlier output while it is laid out to the byte as edkit writes it. A save in Tiled
/// changes that.
bool is_edited_map(const Path& file, tiled::Syntax syntax, const Files& files);
/// Tiled's maps may end in `.json`, as compiled scenes do.
bool is_map_in_json(const Path& file, const Files& files);
/// The old editor saves its object lists in `data/levels`.
bool is_editors_list(const Path& file, const Files& files);

}  // namespace edkit::convert
