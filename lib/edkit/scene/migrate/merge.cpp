#include "edkit/scene/migrate/merge.hpp"

namespace edkit::scene {

std::optional<Checksum> merge(std::span<const Copy> copies, std::optional<Checksum> in_project,
                              std::string_view noun, const std::string& path, Outputs& /*outputs*/,
                              Diagnostics& diagnostics) {
  const Copy* changed = nullptr;
  for (const Copy& copy : copies) {
    const std::optional<Checksum> base = copy.exported;
    if (copy.now == base) continue;
    if (base && in_project && base != in_project && copy.now != in_project) {
      diagnostics.error(copy.at, "changed-twice",
                        "the {} '{}' was changed both here and in the project; export the scene "
                        "again, and redo this change",
                        noun, path);
      return std::nullopt;
    }
    if (changed != nullptr && changed->now != copy.now) {
      diagnostics.error(
          copy.at, "changed-twice",
          "the shared {} '{}' was changed both here and in '{}'; undo one of the changes", noun,
          path, changed->source);
      return std::nullopt;
    }
    changed = &copy;
  }

  const Checksum result =
      changed != nullptr ? changed->now : in_project.value_or(copies.front().now);
  for (const Copy& copy : copies) {
    if (copy.now == result || changed != nullptr) continue;
    diagnostics.add(
        Severity::note, copy.at, "left-behind",
        fmt::format("the project keeps its {} '{}', which has changed since this was exported",
                    noun, path));
  }
  return result;
}

}  // namespace edkit::scene
