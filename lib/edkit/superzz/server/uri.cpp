#include "edkit/superzz/server/uri.hpp"

#include <string>

#include "edkit/base/text.hpp"

namespace edkit::server {

std::optional<Path> path_of_uri(std::string_view uri) {
  for (const std::string_view start : {"file://localhost", "file://", "file:"}) {
    if (!equal_ignoring_case(uri.substr(0, start.size()), start)) continue;
    uri.remove_prefix(start.size());
    break;
  }
  if (!uri.starts_with('/')) return std::nullopt;

  std::string text;
  while (!uri.empty()) {
    const auto code =
        uri.size() > 2 && uri[0] == '%' ? parse_integer(uri.substr(1, 2), 16) : std::nullopt;
    text += code ? static_cast<char>(*code) : uri[0];
    uri.remove_prefix(code ? 3 : 1);
  }
  // On Windows, the URI has a slash before the drive.
  const Path from_drive{text.substr(1)};
  return from_drive.is_absolute() ? from_drive : Path{text};
}

}  // namespace edkit::server
