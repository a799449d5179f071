#pragma once

#include <cstddef>

namespace edkit::limits {

/// Conflicts in one merge, each of which gets a marker.
constexpr std::size_t merge_conflicts = 10'000;

}  // namespace edkit::limits
