#pragma once

#include <cstdint>

#include "edkit/base/disk.hpp"
#include "edkit/render/strips.hpp"
#include "edkit/render/timeline.hpp"

namespace edkit::render {

/// The timeline of the tiles that are drawn on the strips' area.
Timeline timeline_of(Strips& strips, const Options& options);

/// A decoded map as it is at one time.
std::unique_ptr<PlacedMap> still_of(const PlacedMap& moving, std::uint64_t time);

/// Writes a whole PNG file, in which each frame holds only the rectangle that changes. Returns the
/// number of frames.
std::size_t write_animation(Strips& strips, const Framing& framing, const Timeline& timeline,
                            const Encoding& encoding, Output& output);

}  // namespace edkit::render
