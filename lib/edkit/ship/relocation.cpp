#include <algorithm>

#include "edkit/base/text.hpp"
#include "edkit/ship/map_export.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/project.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::ship {
namespace {

/// True for "cave.tmx" and "../sounds", and false for "1.5" and "Hello. Come in".
bool looks_like_a_path(std::string_view text) {
  constexpr std::size_t longest_ending = 8;
  if (text.find('\n') != std::string_view::npos) return false;
  if (text.starts_with("./") || text.starts_with("../")) return true;
  const std::size_t dot = text.rfind('.');
  if (dot == std::string_view::npos) return false;
  const std::string_view ending = text.substr(dot + 1);

  return ending.size() <= longest_ending && std::ranges::any_of(ending, is_letter) &&
         std::ranges::all_of(ending, is_alphanumeric);
}

void warn_of_stale_paths(const tiled::Element& element, const Path& from, const Export& job) {
  for (const tiled::Element& child : element.children) warn_of_stale_paths(child, from, job);
  const tiled::Element* members = element.child("properties");
  if (members == nullptr || !tiled::is_property(element.name)) return;
  // TMX states the type of every member, and so does a binary file, whose source has no text.
  if (!element.at || element.at.source->text().empty()) return;
  if (tiled::syntax_of(*element.at.source) != tiled::Syntax::json) return;

  const tiled::ClassType* type = job.document.project
                                     ? job.document.project->find_class(element.get("propertytype"))
                                     : nullptr;
  for (const tiled::Element& member : members->children) {
    const std::string_view value = member.get("value");
    const bool is_typed =
        member.find("type") != nullptr || member.find("propertytype") != nullptr ||
        (type != nullptr && find_property(type->members, member.get("name")) != nullptr);
    if (is_typed || !looks_like_a_path(value)) continue;
    tiled::Element as_file = member;
    tiled::rebase(as_file.set("type", "file"), from, job.target, job.files);
    if (Path{as_file.get("value")} == Path{value}.lexically_normal()) continue;
    job.diagnostics.warning(
        member.at, "stale-path",
        "member '{}' is still '{}', which as a path would now be '{}'; define its "
        "class in a .tiled-project, in the map's folder or above",
        member.get("name"), value, as_file.get("value"));
  }
}

}  // namespace

tiled::Element relocated(const tiled::Element& element, const Path& from, const Export& job) {
  warn_of_stale_paths(element, from, job);
  tiled::Element moved = element;
  tiled::rebase(moved, from, job.target, job.files);
  return moved;
}

const tiled::Element& relocated_base(const tiled::Element& element, const Path& from, Export& job) {
  const auto [known, is_new] = job.bases.try_emplace(&element);
  if (is_new) known->second = relocated(element, from, job);
  return known->second;
}

}  // namespace edkit::ship
