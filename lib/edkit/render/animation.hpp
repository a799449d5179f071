#pragma once

#include <cstdint>
#include <vector>

#include "edkit/render/png/pixel_format.hpp"
#include "edkit/render/strips.hpp"
#include "edkit/render/timeline.hpp"

/// Finds what changes from one frame of an animated picture to the next.
namespace edkit::render {

/// Of the tiles that are drawn on the strips' area.
Timeline timeline_of(Strips& strips, const Options& options);

/// A decoded map as it is at one time.
std::unique_ptr<PlacedMap> still_of(const PlacedMap& moving, std::uint64_t time);

/// A rectangle of the picture that is drawn anew.
struct Change {
  Timeline::Step step;
  Rect window;
};

/// The whole picture, and then the smallest rectangle for each step in which a pixel changes. It
/// adds the colours of all the frames to `colors`.
std::vector<Change> find_changes(Strips& strips, const Framing& framing, const Timeline& timeline,
                                 unsigned threads, ColorCensus& colors);

}  // namespace edkit::render
