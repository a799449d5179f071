#pragma once

#include <string>
#include <string_view>

namespace edkit::lint {

/// A unified diff for `patch -p0`, or nothing if the texts are equal. They must have the same
/// number of lines, as they do after any repair.
std::string unified_diff(std::string_view name, std::string_view before, std::string_view after);

}  // namespace edkit::lint
