#pragma once

#include <cstddef>
#include <cstdint>

#include "edkit/base/limits.hpp"

namespace edkit::limits {

/// Bytes that are unpacked from a Pro Motion project: its settings, its tiles and one frame's maps.
constexpr std::uint64_t unpacked_size = 128 * mebibyte;

/// Its settings, which are about a kibibyte for each layer.
constexpr std::uint64_t promotion_settings = 4 * mebibyte;

/// Its layers, and its frames.
constexpr int promotion_parts = 10'000;

}  // namespace edkit::limits
