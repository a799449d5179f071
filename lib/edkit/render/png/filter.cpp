#include "edkit/render/png/filter.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "edkit/base/vectorized.hpp"

namespace edkit::render {
namespace {

/// A row's bytes and those above them. One pixel of zeros comes before each.
struct RowPair {
  const std::uint8_t* row;
  const std::uint8_t* above;
  std::size_t size;
  std::size_t pixel_size;
};

std::uint8_t paeth_prediction(std::uint8_t left, std::uint8_t up, std::uint8_t corner) {
  // Narrow numbers let a vector hold twice as many.
  const auto distance = [](int difference) {
    const auto narrow = static_cast<std::int16_t>(difference);
    return std::max(narrow, static_cast<std::int16_t>(-narrow));
  };
  const std::int16_t to_left = distance(up - corner);
  const std::int16_t to_up = distance(left - corner);
  const std::int16_t to_corner = distance(left + up - (2 * corner));
  const std::uint8_t other = to_up <= to_corner ? up : corner;
  return to_left <= std::min(to_up, to_corner) ? left : other;
}

EDKIT_VECTORIZED void filter_row(RowPair pair, Filter filter, std::uint8_t* __restrict out) {
  const std::uint8_t* left = pair.row - pair.pixel_size;
  const std::uint8_t* up = pair.above;
  const std::uint8_t* corner = pair.above - pair.pixel_size;
  const auto subtract = [&](auto predict) {
    for (std::size_t i = 0; i < pair.size; ++i) {
      out[i] = static_cast<std::uint8_t>(pair.row[i] - predict(i));
    }
  };
  switch (filter) {
    case Filter::sub: subtract([&](std::size_t i) { return left[i]; }); break;
    case Filter::up: subtract([&](std::size_t i) { return up[i]; }); break;
    case Filter::average: subtract([&](std::size_t i) { return (left[i] + up[i]) / 2; }); break;
    case Filter::paeth:
      subtract([&](std::size_t i) { return paeth_prediction(left[i], up[i], corner[i]); });
      break;
    default: std::copy_n(pair.row, pair.size, out);
  }
}

/// The sum of the bytes' distances from 0, which the PNG standard suggests as a measure.
EDKIT_VECTORIZED std::uint32_t roughness(ByteView bytes) {
  std::uint32_t sum = 0;
  for (const std::uint8_t byte : bytes) sum += std::min(byte, static_cast<std::uint8_t>(-byte));
  return sum;
}

Filter smoothest_filter(RowPair pair, std::uint8_t* scratch) {
  Filter best = Filter::none;
  std::uint32_t least = roughness({pair.row, pair.size});
  for (const Filter filter : {Filter::sub, Filter::up, Filter::average, Filter::paeth}) {
    filter_row(pair, filter, scratch);
    if (const std::uint32_t sum = roughness({scratch, pair.size}); sum < least) {
      least = sum;
      best = filter;
    }
  }
  return best;
}

}  // namespace

void append_scanlines(const Rows& rows, const PixelFormat& format, Filter filter, Bytes& out) {
  const std::size_t pixel_size = format.pixel_size();
  const std::size_t size = rows.width * pixel_size;
  Bytes storage(2 * (pixel_size + size));
  std::uint8_t* above = &storage[pixel_size];
  std::uint8_t* row = above + size + pixel_size;
  if (!rows.above.empty()) format.convert(rows.above, above);

  std::size_t at = out.size();
  out.resize(at + (rows.height() * (1 + size)));
  for (std::size_t start = 0; start < rows.pixels.size(); start += rows.width, at += 1 + size) {
    format.convert(rows.pixels.subspan(start, rows.width), row);
    const RowPair pair{row, above, size, pixel_size};
    const Filter chosen =
        filter == Filter::adaptive ? smoothest_filter(pair, &out[at + 1]) : filter;
    out[at] = static_cast<std::uint8_t>(chosen);
    filter_row(pair, chosen, &out[at + 1]);
    std::swap(row, above);
  }
}

}  // namespace edkit::render
