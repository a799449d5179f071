#pragma once

#include <set>
#include <span>
#include <string>

#include "edkit/base/diagnostics.hpp"
#include "edkit/inspect/check/map_facts.hpp"
#include "edkit/scene/catalog/catalog.hpp"
#include "edkit/scene/project/layout.hpp"

namespace edkit::inspect {

/// The files that the layers of scenes and the Tiled maps of a run use.
class UsedFiles {
 public:
  explicit UsedFiles(const Files& files) : files_(&files) {}

  void add_map(const Path& file);
  void add(const MapFacts& map);

  /// Warns of what is in `unused`, a catalog of what no scene uses, unless a Tiled map does.
  void report_unused(const scene::Catalog& unused, Diagnostics& diagnostics) const;
  /// `paths` are all the project's files.
  void report_unused_maps(std::span<const std::string> paths, const scene::Locator& project,
                          Diagnostics& diagnostics) const;
  /// Warns of those that no map shows, each once.
  void report_embedded_tilesets(const MapFacts& map, Diagnostics& diagnostics);
  /// The same for the tilesets at any depth in a folder.
  void report_tileset_files(const Path& folder, Diagnostics& diagnostics) const;

 private:
  const Files* files_;
  std::set<std::string> identities_;
  std::set<std::string> map_folders_;
  /// As the maps name them.
  std::set<Path> images_;
  /// The keys of those that are shown, or have been reported.
  std::set<std::string> tilesets_;
  bool has_tilesets_ = false;
};

}  // namespace edkit::inspect
