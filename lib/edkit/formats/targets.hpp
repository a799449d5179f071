#pragma once

#include <string_view>
#include <vector>

#include "edkit/base/files.hpp"
#include "edkit/formats/document.hpp"

namespace edkit::formats {

/// The output of each entry in `folder`, which mirrors the entry's subfolders. Where names would
/// clash, all entries get the subfolders that tell their inputs apart. An entry that still clashes
/// is reported and removed. A map from a folder is removed silently if it is another map's output.
std::vector<Destination> targets_in(const Path& folder, std::string_view ending,
                                    std::vector<Entry>& entries, const Files& files,
                                    Diagnostics& diagnostics);

}  // namespace edkit::formats
