#pragma once

#include <set>
#include <string>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/scene/scene.hpp"

namespace edkit::inspect {

/// Finds what a scene that reads well still gets wrong. Files that are missing are passed over.
class SceneChecks {
 public:
  explicit SceneChecks(Files& files) : files_(&files) {}

  void run(const scene::Scene& scene, Diagnostics& diagnostics);

 private:
  void check_cells(const scene::Layer& layer, const scene::Bitmap* sheet, Diagnostics& diagnostics);

  Files* files_;
  /// Maps with their number of tiles, so that one that many scenes share is read once.
  std::set<std::pair<Path, std::uint32_t>> checked_;
};

/// Warns of cells whose flip bytes no program writes.
void check_for_garbage(Files& files, const Path& stm, Diagnostics& diagnostics);

}  // namespace edkit::inspect
