#include "edkit/render/png/filter.hpp"

#include <algorithm>

#include "edkit/base/vectorized.hpp"

namespace edkit::render {
namespace {

using Byte = std::uint8_t;

/// The standard's rule, in a form that stays within bytes, so that a vector holds twice as many.
/// The corner wins only where it lies between the other two, and near their middle.
Byte paeth_prediction(Byte left, Byte up, Byte corner) {
  const Byte low = std::min(left, up);
  const Byte high = std::max(left, up);
  const auto above_low = static_cast<Byte>(std::max(corner, low) - low);
  const auto below_high = static_cast<Byte>(high - std::min(corner, high));
  const Byte other = static_cast<Byte>(above_low >> 1) >= below_high ? low : corner;
  return static_cast<Byte>(below_high >> 1) >= above_low ? high : other;
}

}  // namespace

EDKIT_VECTORIZED void filter_row(RowPair rows, Filter filter, Byte* __restrict into) {
  const Byte* const left = rows.row - rows.pixel_size;
  const Byte* const up = rows.above;
  const Byte* const corner = rows.above - rows.pixel_size;
  const auto subtract = [&](auto predict) {
    for (std::size_t i = 0; i < rows.size; ++i) {
      into[i] = static_cast<Byte>(rows.row[i] - predict(i));
    }
  };
  switch (filter) {
    case Filter::none: std::copy_n(rows.row, rows.size, into); break;
    case Filter::sub: subtract([&](std::size_t i) { return left[i]; }); break;
    case Filter::up: subtract([&](std::size_t i) { return up[i]; }); break;
    case Filter::paeth:
      subtract([&](std::size_t i) { return paeth_prediction(left[i], up[i], corner[i]); });
      break;
  }
}

}  // namespace edkit::render
