#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edkit/base/files.hpp"
#include "edkit/data/node.hpp"

namespace edkit::formats {

/// Patterns as in `.gitignore`: `*` and `?` match within a name, and `**` any number of folders.
/// A pattern with a slash before its end starts at `folder`, and any other matches at any depth.
struct PathPatterns {
  /// Absolute.
  Path folder;
  /// The names of each pattern.
  std::vector<std::vector<std::string>> patterns;

  void add(std::string_view pattern);
  /// With `or_parent`, it is enough if a pattern matches a folder that leads to the path.
  bool match(const Path& path, bool or_parent, const Files& files) const;
};

/// The items of the list under `key`, where a lone text counts as a list of one.
std::span<const data::Node> list_at(const data::Node& map, std::string_view key);

/// A `.scenec.yaml`.
struct SettingsFile {
  Path file;
  data::Node document;
  PathPatterns excluded;
  /// Settings with a mistake exclude every file.
  bool is_valid = true;
};

/// Finds the settings nearest to each file, reads each once, and tells what is excluded.
class SettingsFiles {
 public:
  /// `chosen` takes the place of all other settings. `exclude` holds everywhere.
  SettingsFiles(Files& files, std::optional<Path> chosen, std::span<const std::string> exclude);

  /// The patterns of `exclude` start at the current folder, and at each folder that is searched.
  void add_searched(const Path& folder);
  /// Null if there are none. A mistake in the settings is reported the first time.
  const SettingsFile* nearest(const Path& file, Diagnostics& diagnostics);
  bool excludes(const Path& path, bool or_parent, Diagnostics& diagnostics);

 private:
  Files* files_;
  std::optional<Path> chosen_;
  std::vector<PathPatterns> excluded_;
  std::map<std::string, SettingsFile> by_identity_;
  std::map<std::string, const SettingsFile*> by_folder_;
};

}  // namespace edkit::formats
