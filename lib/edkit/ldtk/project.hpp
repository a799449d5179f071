#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/ldtk/value.hpp"
#include "edkit/tiled/foreign/context.hpp"

/// LDtk's projects: see edkit-ldtk(5).
namespace edkit::ldtk {

bool starts_a_project(std::string_view contents);

/// What a project says of a level, whose layers may be in a file of their own.
struct Level {
  /// It starts with that of its world if another world has a level of the same name.
  std::string name;
  image::Point position;
  image::Size size;
  int depth = 0;
  Value value;
};

struct World {
  /// Empty for the only world of a project that does not list its worlds.
  std::string name;
  std::vector<Level> levels;
};

/// Tilesets, layers or entities, by their `uid`.
class Definitions {
 public:
  explicit Definitions(Value list);
  /// One that does not exist is an `InputError`.
  Value operator[](Value uid) const;

 private:
  std::map<int, Value> by_uid_;
};

/// A fault in it is an `InputError`. Safe to share between threads.
class ProjectFile {
 public:
  ProjectFile(Files& files, const Path& file);
  ProjectFile(const ProjectFile&) = delete;
  ProjectFile& operator=(const ProjectFile&) = delete;
  ~ProjectFile() = default;

  /// Every path in the project and its levels leads from this file's folder.
  const Path& file() const { return file_; }
  const std::vector<World>& worlds() const { return worlds_; }
  bool has_level(std::string_view name) const;
  const Definitions& tilesets() const { return tilesets_; }
  const Definitions& layers() const { return layers_; }
  const Definitions& entities() const { return entities_; }

  tiled::Document read(const Level& level, const tiled::ForeignContext& context,
                       Diagnostics& diagnostics) const;

 private:
  Path file_;
  data::Node root_;
  Definitions tilesets_;
  Definitions layers_;
  Definitions entities_;
  std::vector<World> worlds_;
};

}  // namespace edkit::ldtk
