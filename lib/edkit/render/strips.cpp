#include "edkit/render/strips.hpp"

#include <algorithm>
#include <utility>

#include "edkit/render/arrange.hpp"
#include "edkit/render/choices.hpp"
#include "edkit/render/paint/overlay.hpp"

namespace edkit::render {

Strips::Strips(map::Map map, const Options& options, unsigned threads, Diagnostics& diagnostics)
    : threads_(threads) {
  if (!map.parts.empty()) {
    world_.emplace(std::move(map), options, threads, diagnostics);
    area_ = chosen_area(PlacedMap{world_->blank()}, options, diagnostics);
    cuts_ = world_->cuts(area_);
    return;
  }
  check_names(map, options, diagnostics);
  if (options.attributes && !has_attributes(map)) {
    warn_of_no_attributes(Location::in_file(map.name), diagnostics);
  }
  map.line_width = line_width_for(map, options);
  placed_ = std::make_unique<PlacedMap>(arrange(std::move(map), options));
  area_ = chosen_area(*placed_, options, diagnostics);
  check_overdraw(*placed_, area_);
  placed_->decode(area_, threads);
}

void Strips::load(Rect rows) {
  std::vector<std::size_t> needed = world_->crossing(is_single() ? area_ : rows);
  if (placed_ && std::ranges::includes(loaded_, needed)) return;
  placed_.reset();
  loaded_ = std::move(needed);
  placed_ = std::make_unique<PlacedMap>(world_->join(loaded_));
  check_overdraw(*placed_, area_);
  placed_->decode(area_, threads_);
}

void Strips::for_each(const Framing& framing, Rect window, const Use& use) {
  int top = window.y;
  const auto use_down_to = [&](int bottom) {
    if (bottom <= top) return;
    const Rect part = Rect::from_edges(window.x, top, window.right(), bottom);
    if (world_) load(framing.source_of(part));
    use(*placed_, part);
    top = bottom;
  };
  for (const int cut : cuts_) use_down_to(std::min(framing.row_at(cut), window.bottom()));
  use_down_to(window.bottom());
}

}  // namespace edkit::render
