#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace edkit::inspect {

/// A pattern as in `.gitignore`: `*` and `?` match within a name, and `**` any number of folders.
/// With a slash before its end it matches from the top, and otherwise at any depth.
class PathPattern {
 public:
  explicit PathPattern(std::string_view text);

  /// Whether it matches the path, or a folder that leads to it.
  bool covers(std::string_view path) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace edkit::inspect
