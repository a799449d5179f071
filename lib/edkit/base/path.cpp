#include "edkit/base/path.hpp"

#include <algorithm>

#include "edkit/base/system/calls.hpp"
#include "edkit/base/text.hpp"

namespace edkit {
namespace {

/// As in `\\server\share\file`, which GCC's library takes for `\server\share\file`.
bool is_on_share(const Path& path) {
  return std::filesystem::path::preferred_separator == '\\' && path.string().starts_with("//");
}

}  // namespace

Path::Path(std::string_view text) : path_(os::to_native(text)) {}

std::string Path::string() const {
  return os::from_native(path_.native());
}

bool Path::ends_with(std::string_view ending) const {
  return ends_with_ignoring_case(string(), ending);
}

bool Path::lies_in(const Path& folder) const {
  const Path rest = lexically_relative(folder);
  return !rest.empty() && !rest.is_absolute() && *rest.path_.begin() != "..";
}

std::vector<Path> Path::parts() const {
  std::vector<Path> parts{path_.begin(), path_.end()};
  if (is_on_share(*this) && parts.size() > 2) {
    parts[2] = "//" + parts[1].string() + '/' + parts[2].string();
    parts.erase(parts.begin(), parts.begin() + 2);
  }
  return parts;
}

Path Path::with_extension(const Path& extension) const {
  return std::filesystem::path{path_}.replace_extension(extension.path_);
}

Path Path::lexically_normal() const {
  // Most paths are normal already, and the standard library would build each again part by part.
  const std::string text = '/' + string();
  if (std::filesystem::path::preferred_separator == '/' && text.find("/.") == std::string::npos &&
      text.find("//", 1) == std::string::npos) {
    return *this;
  }
  Path normal = path_.lexically_normal();
  return is_on_share(*this) && !is_on_share(normal) ? Path{'/' + normal.string()} : normal;
}

Path Path::lexically_relative(const Path& base) const {
  const auto drive = [](const Path& path) {
    return is_on_share(path) ? path.parts().front() : Path{path.path_.root_name()};
  };
  return drive(*this) == drive(base) ? Path{path_.lexically_relative(base.path_)} : *this;
}

Path operator/(const Path& a, const Path& b) {
  return is_on_share(b) ? b : Path{a.path_ / b.path_};
}

std::string as_file_name(std::string_view name) {
  constexpr std::string_view reserved = "/\\:*?\"<>|\x7F";
  std::string safe{name};
  std::ranges::replace_if(
      safe,
      [&](char c) {
        return static_cast<unsigned char>(c) < ' ' || reserved.find(c) != std::string_view::npos;
      },
      '-');
  if (safe.empty()) return "_";
  if (safe.front() == '.') safe.front() = '_';
  return safe;
}

}  // namespace edkit
