#pragma once

#include <span>
#include <string>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/disk.hpp"

namespace edkit {

/// The rule `targets: inputs` for Make and Ninja, and an empty rule for each input so that Make
/// survives its deletion. Warns of names that one of them cannot read.
std::string depfile_text(std::span<const Path> targets, std::span<const Path> inputs,
                         Diagnostics& diagnostics);

}  // namespace edkit
