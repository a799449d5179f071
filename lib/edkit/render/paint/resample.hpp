#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "edkit/render/paint/canvas.hpp"

namespace edkit::render {

/// How many times as wide and as high `to` is, if those are whole numbers.
constexpr std::optional<Size> whole_zoom(Size from, Size to) {
  if (to.width % from.width != 0 || to.height % from.height != 0) return std::nullopt;
  return Size{to.width / from.width, to.height / from.height};
}

/// Repeats each pixel of a row `factor` times.
void widen(std::span<const Rgba> row, int factor, std::span<Rgba> into);

/// Changes a picture's size. Each new pixel is the exact mean of the area that it covers, with
/// colours weighted by their alpha, so neither the edges of tiles nor clear pixels leave a trace.
class Resampler {
 public:
  /// Gives a row of the old picture. No call asks for a row above that of the call before.
  using Rows = std::function<std::span<const Rgba>(int)>;

  Resampler(Size from, Size to);

  void make_row(int y, const Rows& rows, std::span<Rgba> into);

 private:
  void average(int y, const Rows& rows, std::span<Rgba> into);
  /// Moves the sums of the old columns into those of the new ones.
  void fold_columns(std::uint64_t row_weight);

  Size from_;
  Size to_;
  // Red, green and blue times alpha, and alpha: plane by plane, and then pixel by pixel.
  std::vector<std::uint32_t> column_sums_;
  std::vector<std::uint64_t> pixel_sums_;
};

}  // namespace edkit::render
