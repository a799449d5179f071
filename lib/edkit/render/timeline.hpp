#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "edkit/base/location.hpp"
#include "edkit/map/map.hpp"
#include "edkit/render/options.hpp"

/// Which frame a tile shows when. Times are in milliseconds.
namespace edkit::render {

/// Puts each animated tile's frame in its place. The map has no groups.
void stop_animations(map::Map& map, std::uint64_t time);

/// The stretches of an animated picture in which no tile changes.
struct Timeline {
  struct Step {
    std::uint64_t time = 0;
    std::uint64_t duration = 0;
  };

  std::vector<Step> steps;
  /// Otherwise every animation comes to a stop, and the picture plays once.
  bool loops = true;
};

/// Collects the animations of a picture's tiles.
class Animations {
 public:
  void add(std::span<const map::Frame> frames);
  /// One loop from the options' time on. A loop that is too long is an `InputError`.
  Timeline timeline(const Options& options, const Location& where) const;

 private:
  struct Rhythm {
    /// 0 if the animation comes to a stop.
    std::uint64_t period = 0;
    /// The first millisecond of each frame that differs from the frame before.
    std::vector<std::uint64_t> changes;

    auto operator<=>(const Rhythm&) const = default;
  };

  std::uint64_t loop_length(std::uint64_t start, const Location& where) const;

  std::set<Rhythm> rhythms_;
};

}  // namespace edkit::render
