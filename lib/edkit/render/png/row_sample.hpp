#pragma once

#include <cstdint>
#include <vector>

#include "edkit/render/png/codebook.hpp"

namespace edkit::render {

/// A row of cells that stands for `weight` others, in arbitrary units.
struct SampleRow {
  int row;
  std::uint64_t weight;
};

/// A few rows, top first. Busy rows are likelier to be picked and weigh less for it, so that a
/// small level in the corner of a blank map is neither missed nor overrated.
std::vector<SampleRow> sample_rows(const Mosaic& mosaic);

/// The codes that suit the sampled rows best.
ScanlineCodes fit_codes(const Mosaic& mosaic, const PixelFormat& format, const Grounds& grounds,
                        const std::vector<SampleRow>& sample);

}  // namespace edkit::render
