#include "edkit/base/path.hpp"

#include <type_traits>

#include "edkit/base/text.hpp"

namespace edkit {
namespace {

/// Where names are bytes they pass unchanged, so that one which is not UTF-8 still finds its file.
constexpr bool names_are_bytes = std::is_same_v<std::filesystem::path::value_type, char>;

}  // namespace

Path::Path(std::string_view text) {
  if constexpr (names_are_bytes) {
    path_ = text;
  } else {
    path_ = std::u8string{text.begin(), text.end()};
  }
}

std::string Path::string() const {
  if constexpr (names_are_bytes) return path_.string();
  const std::u8string text = path_.generic_u8string();
  return {text.begin(), text.end()};
}

bool Path::ends_with(std::string_view ending) const {
  return ends_with_ignoring_case(string(), ending);
}

Path Path::with_extension(const Path& extension) const {
  return std::filesystem::path{path_}.replace_extension(extension.path_);
}

}  // namespace edkit
