#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/tiled/project.hpp"

namespace edkit::ship {

/// Copies parts of Tiled's files for an output, with paths that work from there.
class Relocation {
 public:
  /// `project` may be null.
  Relocation(Path target, const tiled::ProjectSettings* project, const Files& files,
             Diagnostics& diagnostics)
      : target_(std::move(target)), project_(project), files_(&files), diagnostics_(&diagnostics) {}

  /// `element` is part of the file `from`. A member of a class whose type is unknown, and which
  /// looks like a path that no longer works, gets a warning.
  tiled::Element copy(const tiled::Element& element, const Path& from) const;

  const Path& target() const { return target_; }

 private:
  void warn_of_stale_paths(const tiled::Element& element, const Path& from) const;

  Path target_;
  const tiled::ProjectSettings* project_;
  const Files* files_;
  Diagnostics* diagnostics_;
};

}  // namespace edkit::ship
