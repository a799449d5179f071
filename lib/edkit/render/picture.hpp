#pragma once

#include <optional>
#include <span>
#include <vector>

#include "edkit/render/framing.hpp"
#include "edkit/render/paint/resample.hpp"

namespace edkit::render {

/// A map with the options applied: a picture of known size whose rows are painted on demand.
/// Safe to share between threads.
class Picture {
 public:
  Picture(map::Map map, const Options& options, Diagnostics& diagnostics);

  Size size() const { return frame_.size; }
  /// Fills `into` with whole rows from `top` down.
  void paint(int top, std::span<Rgba> into) const;
  /// The same, in `storage`.
  std::span<const Rgba> rows(int top, int count, std::vector<Rgba>& storage) const;
  /// A minimap costs far more to paint than to keep. If this is one, paints it once and for all.
  void keep_if_reduced(unsigned threads);

  const Painter& painter() const { return painter_; }
  /// In the map's pixels.
  Rect area() const { return frame_.area; }
  /// The picture's pixels for one of the map's, unless they are no whole number.
  std::optional<Size> zoom() const { return whole_zoom(area().size(), size()); }
  Rgba background() const { return background_; }

 private:
  void paint_resized(Canvas canvas) const;

  Painter painter_;
  Frame frame_;
  Rgba background_;
  std::vector<Rgba> kept_;
};

}  // namespace edkit::render
