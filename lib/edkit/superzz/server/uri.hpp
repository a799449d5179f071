#pragma once

#include <optional>
#include <string_view>

#include "edkit/base/path.hpp"

namespace edkit::server {

/// The file that a `file:` URI names on this machine. Empty for any other, such as that of a text
/// that has never been saved.
std::optional<Path> path_of_uri(std::string_view uri);

}  // namespace edkit::server
