#include "edkit/formats/tiled_worlds.hpp"

#include "edkit/formats/table.hpp"
#include "edkit/tiled/paths.hpp"
#include "edkit/tiled/world.hpp"

namespace edkit::formats {
namespace {

/// Throws an `InputError` unless the file is a map, so that no other is opened or quoted.
Path find_member(const tiled::WorldMap& map, const Path& world, tiled::CaseChecker& cases,
                 Files& files) {
  Path file = cases.on_disk(map.file, world, map.at);
  files.open(file, map.at);
  const Format* format = format_in_folder(file, files);
  if (format != nullptr && format->role == Role::map) return file;
  throw InputError(map.at, "unknown-format", "'{}' is not a Tiled map", file.string());
}

}  // namespace

Entry tiled_entry(Library& library, const Path& file) {
  return {file.stem().string(), file, [&library, file](Diagnostics& found) {
            return tiled::read_document(library.files(), file, found, library.tiled_options());
          }};
}

std::vector<Entry> find_tiled_world(Library& library, const Path& file, Diagnostics& diagnostics) {
  Files& files = library.files();
  const bool follows = library.options().follow_references;
  const std::size_t errors = diagnostics.error_count();
  World world{.file = file};
  tiled::CaseChecker cases{files, diagnostics};
  for (const tiled::WorldMap& map : tiled::read_world(files, file, follows, diagnostics)) {
    try {
      const Path member = follows ? find_member(map, file, cases, files) : map.file;
      world.maps.push_back({tiled_entry(library, member), map.position, map.size, map.at});
    } catch (const InputError& error) {
      tiled::report_unreadable(error, library.tiled_options(), diagnostics);
    }
  }
  return {world_entry(std::move(world), diagnostics.error_count() == errors)};
}

}  // namespace edkit::formats
