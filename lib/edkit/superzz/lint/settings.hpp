#pragma once

#include <optional>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/rules/levels.hpp"

namespace edkit::lint {

/// Reads the settings that are named, or else the nearest `.edlint.yaml` in the input's folder or
/// above it. Empty if they have errors. Throws an `InputError` for YAML of the wrong shape.
std::optional<rules::Levels> read_settings(Files& files, const Path& input,
                                           const std::optional<Path>& named,
                                           Diagnostics& diagnostics);

}  // namespace edkit::lint
