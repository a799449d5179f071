#pragma once

#include <vector>

#include "edkit/formats/loader.hpp"

namespace edkit::formats {

/// The maps and scenes at any depth in a folder, but for hidden ones. Each has the subfolder that
/// it lies in, or for a scene the one that its project does.
std::vector<Entry> search_folder(Loader& loader, const Path& folder, Diagnostics& diagnostics);

}  // namespace edkit::formats
