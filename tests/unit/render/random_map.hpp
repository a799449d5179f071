#pragma once

#include <cstdint>

#include "edkit/map/map.hpp"

namespace edkit::render::test {

/// Any sheet, tile size and layers, with flips, oversize tiles, other grids and sprites now and
/// then.
map::Map random_map(std::uint32_t seed, int most_columns = 24, int most_rows = 10);

/// Such a map drawn the plain way, pixel by pixel and with none of the renderer's code.
image::Image blit(const map::Map& map, image::Rect area, image::Rgba background);

}  // namespace edkit::render::test
