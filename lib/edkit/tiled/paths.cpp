#include "edkit/tiled/paths.hpp"

#include <algorithm>

namespace edkit::tiled {
namespace {

/// A colon before any slash is that of a drive or a URL.
bool is_relative(std::string_view reference) {
  const std::size_t mark = reference.find_first_of(":/\\");
  if (mark == std::string_view::npos) return !reference.empty();
  return mark > 0 && reference[mark] != ':';
}

}  // namespace

std::string_view path_attribute(const Element& element) {
  const std::string& name = element.name;
  if (name == "tileset" || name == "image") return "source";
  if (name == "object") return "template";
  if (name == "export") return "target";
  if ((name == "property" || name == "item") && element.get("type") == "file") return "value";
  return {};
}

Path resolve(std::string_view reference, const Path& from) {
  std::string text{reference};
  std::ranges::replace(text, '\\', '/');
  return (from.parent_path() / text).lexically_normal();
}

std::string reference_to(const Path& file, const Path& from, const Files& files) {
  return files.absolute(file).lexically_relative(files.absolute(from).parent_path()).string();
}

void rebase(Element& element, const Path& from, const Path& to, const Files& files) {
  const auto path =
      std::ranges::find(element.attributes, path_attribute(element), &Attribute::name);
  if (path != element.attributes.end() && is_relative(path->value)) {
    path->value = reference_to(resolve(path->value, from), to, files);
  }
  for (Element& child : element.children) rebase(child, from, to, files);
}

}  // namespace edkit::tiled
