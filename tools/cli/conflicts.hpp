#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"

namespace edkit::cli {

/// Adds a note to each text file that has both an error and Git's conflict markers. Looking only
/// after an error serves every parser, and costs a sound file nothing.
void note_merge_conflicts(const Files& files, Diagnostics& diagnostics);

}  // namespace edkit::cli
