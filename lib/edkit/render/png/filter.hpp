#pragma once

#include <cstddef>
#include <cstdint>

namespace edkit::render {

/// PNG's ways to predict a byte, with their numbers in the file. The average seldom wins.
enum class Filter : std::uint8_t { none = 0, sub = 1, up = 2, paeth = 4 };

constexpr bool looks_left(Filter filter) {
  return filter != Filter::none && filter != Filter::up;
}
constexpr bool looks_up(Filter filter) {
  return filter != Filter::none && filter != Filter::sub;
}

/// Some bytes of a row, and the bytes above them. In both rows, the pixel to the left is read too.
struct RowPair {
  const std::uint8_t* row;
  const std::uint8_t* above;
  std::size_t size;
  std::size_t pixel_size;
};

void filter_row(RowPair rows, Filter filter, std::uint8_t* into);

}  // namespace edkit::render
