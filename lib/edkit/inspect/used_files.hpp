#pragma once

#include <set>
#include <span>
#include <string>

#include "edkit/base/diagnostics.hpp"
#include "edkit/scene/catalog/catalog.hpp"
#include "edkit/scene/project/layout.hpp"

namespace edkit::inspect {

/// The files that the layers of a project's scenes and its Tiled maps use.
class UsedFiles {
 public:
  explicit UsedFiles(const Files& files) : files_(&files) {}

  void add_map(const Path& file);
  void add_image(const Path& file) { identities_.insert(files_->identity(file)); }

  /// Warns of what is in `unused`, a catalog of what no scene uses, unless a Tiled map does.
  void report_unused(const scene::Catalog& unused, Diagnostics& diagnostics) const;
  /// `paths` are all the project's files.
  void report_unused_maps(std::span<const std::string> paths, const scene::Locator& project,
                          Diagnostics& diagnostics) const;

 private:
  const Files* files_;
  std::set<std::string> identities_;
  std::set<std::string> map_folders_;
};

}  // namespace edkit::inspect
