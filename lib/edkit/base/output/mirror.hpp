#pragma once

#include <span>
#include <vector>

#include "edkit/base/files.hpp"

namespace edkit {

/// A subfolder for each output of `--out-dir`, which has one of `names` and comes from one of the
/// folders `origins`. They are empty while the names differ. Otherwise each is its origin, as seen
/// from the folder that holds them all.
std::vector<Path> folders_to_mirror(std::span<const Path> names, std::span<const Path> origins,
                                    const Files& files);

}  // namespace edkit
