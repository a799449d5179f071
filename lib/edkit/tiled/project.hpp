#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::tiled {

struct EnumType {
  std::vector<std::string> values;
  /// Any number of values may be set. Their names are then joined by commas.
  bool is_flags = false;
};

struct ClassType {
  std::optional<image::Rgba> color;
  /// Whether its shapes are drawn filled.
  bool is_filled = true;
  /// What may be of this class: property, map, layer, object, tile, tileset, wangset, wangcolor.
  std::vector<std::string> uses;
  /// The members with their defaults, whose paths lead from the project's folder. The enum or
  /// class of a member is the `propertytype` of its element. No class contains itself, however
  /// indirectly.
  Properties members;
  /// Holds the elements of `members`.
  std::shared_ptr<const Element> element;

  bool serves(std::string_view use) const;
};

/// A `.tiled-project`: the custom types that its maps name, and do not define.
struct ProjectSettings {
  Path file;
  /// The folders that hold the project's assets.
  std::vector<Path> folders;
  std::map<std::string, EnumType, std::less<>> enums;
  std::map<std::string, ClassType, std::less<>> classes;
  /// Before Tiled 1.9, the classes of objects and tiles were "object types", in a file of their
  /// own.
  std::map<std::string, ClassType, std::less<>> object_types;

  // Each gives null if there is no such type. For objects and tiles, an object type wins.
  const EnumType* find_enum(std::string_view name) const;
  const ClassType* find_class(std::string_view name, std::string_view use = "property") const;
};

/// A fault is an `InputError`, but a missing file of object types is a warning. Spans need `files`.
ProjectSettings read_project(Files& files, const Path& path, Diagnostics& diagnostics);

/// A map does not name its project, which is the nearest in the map's folder or above. This
/// lists each folder and reads each project once. Safe to share between threads.
class ProjectFinder {
 public:
  /// A project that cannot be read gets `severity`. A picture needs no project, but a conversion
  /// would lose the types and defaults.
  explicit ProjectFinder(Files& files, Severity severity = Severity::warning)
      : files_(&files), severity_(severity) {}

  /// Null if there is none.
  std::shared_ptr<const ProjectSettings> nearest(const Path& file, Diagnostics& diagnostics);

 private:
  struct Folder {
    std::vector<std::shared_ptr<const ProjectSettings>> projects;
    Diagnostics faults;
  };

  const Folder& look_in(const Path& folder);

  Files* files_;
  Severity severity_;
  std::mutex mutex_;
  std::map<std::string, Folder> folders_;
};

/// JSON does not say which members of a class are files, colours, objects, floats or enums. This
/// gives the members in the tree the project's types, where their values allow it.
void add_member_types(Element& element, const ProjectSettings& project);

}  // namespace edkit::tiled
