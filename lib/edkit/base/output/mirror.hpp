#pragma once

#include <span>
#include <vector>

#include "edkit/base/files.hpp"

namespace edkit {

/// A subfolder for each output of `--out-dir`, which has one of `names` and comes from one of the
/// folders `origins`. The subfolders are empty if all names differ. Otherwise each subfolder is the
/// output's origin, as seen from the folder that holds all origins.
std::vector<Path> folders_to_mirror(std::span<const Path> names, std::span<const Path> origins,
                                    const Files& files);

}  // namespace edkit
