#pragma once

#include <cstddef>
#include <string_view>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"

namespace edkit::merge {

/// The property that marks a conflict in a merged file. Its value names the conflict's subject.
constexpr std::string_view marker_property = "edkit:conflict";

/// Merges three maps, tilesets, templates or `.stm` layers, which are known by their contents.
/// `result` may be `ours`, and `base` may be empty. Returns the number of conflicts. Each is a
/// warning, because the result is to be written all the same, with markers.
///
/// A file that cannot be read is an error, and a change that cannot be placed is an `InputError`.
/// Then nothing is written.
std::size_t merge_files(const Path& base, const Path& ours, const Path& theirs, const Path& result,
                        Files& files, Diagnostics& diagnostics);

}  // namespace edkit::merge
