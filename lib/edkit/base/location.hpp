#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "edkit/base/source.hpp"

namespace edkit {

/// What a diagnostic points at: nothing, a file, a byte of a binary file, or a piece of text.
/// It owns its data, so it outlives the source.
struct Location {
  /// The line that holds the span, cut down to its surroundings when it is long.
  struct Excerpt {
    std::string before;
    std::string marked;
    std::string after;
  };

  Location() = default;
  /// Implicit, because spans are what parsers have at hand. A span of several lines marks its
  /// first.
  Location(Span span);  // NOLINT(google-explicit-constructor)
  static Location in_file(std::string file);
  static Location at_byte(std::string file, std::uint64_t offset);

  std::string file;
  /// From 1; 0 when the place is not in a text. Columns count Unicode code points.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  /// One past the last column.
  std::uint32_t end_column = 0;
  std::optional<std::uint64_t> offset;
  Excerpt excerpt;
};

}  // namespace edkit
