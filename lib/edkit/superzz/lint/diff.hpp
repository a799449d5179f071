#pragma once

#include <string>
#include <string_view>

namespace edkit::lint {

/// A unified diff for `patch -p0`, or nothing if the texts are equal. It is short if the
/// changes are, as those of repairs are.
std::string unified_diff(std::string_view name, std::string_view before, std::string_view after);

}  // namespace edkit::lint
