#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "edkit/base/losses.hpp"
#include "edkit/scene/migrate/merge.hpp"
#include "edkit/scene/project/project.hpp"

namespace edkit::scene {

/// Puts the bitmaps, maps and tile attributes of scenes into a project, as companions of their
/// scripts. A path here leads from the project's root.
class Copier {
 public:
  /// A scene, which lives as long as the copier.
  struct Owner {
    const Scene* scene;
    Destination script;
    /// Whether it returns to the project that it left for Tiled.
    bool comes_back = false;
  };

  Copier(Project& target, Files& files, Losses& losses)
      : target_(&target), files_(&files), losses_(&losses) {}

  /// The project's file at `path`, in the spelling that it has there.
  const Asset& existing(const std::string& path);
  bool is_in_place(const Asset& asset, const std::string& path);

  Owner owner(const Scene& scene, const Destination& script);
  void add_bitmap(const Bitmap& bitmap, const Owner& owner);
  /// Returns the path as the project spells it.
  std::string add_map(const Layer& layer, const std::string& path, const Owner& owner);
  /// Writes the maps and the tile attributes, once all who share them are known.
  void finish();

 private:
  /// A file that one or more scenes bring a copy of.
  struct Shared {
    std::vector<Copy> copies;
    /// One for each checksum among the copies.
    std::map<Checksum, Asset> contents;
    bool comes_back = false;
  };

  void copy(const Asset& asset, const std::string& path, const Path& script);
  void write_merged(const std::string& path, Shared& shared, std::optional<Checksum> there,
                    std::string_view noun);

  Project* target_;
  Files* files_;
  Losses* losses_;
  std::map<std::string, Asset> existing_;
  std::set<std::string> copied_;
  std::map<std::string, Shared> maps_;
  std::map<std::string, Shared> tables_;
};

}  // namespace edkit::scene
