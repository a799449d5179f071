#pragma once

#include <initializer_list>
#include <string_view>

#include "edkit/base/files.hpp"

namespace edkit::cli {

/// Refuses an output whose ending names a well-known format other than the one that is written,
/// which has one of `endings`. An ending that names no format is the user's own choice.
void check_ending(const Path& output, std::initializer_list<std::string_view> endings,
                  const Files& files);

}  // namespace edkit::cli
