#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "edkit/formats/document.hpp"

/// The formats that the map tools read. Nothing else decides what an input is.
namespace edkit::formats {

class Loader;

/// What a file of a format is to a folder that is searched for maps.
enum class Role : std::uint8_t {
  map,
  /// A map that needs `--tileset`. In a project it is part of a scene.
  layer,
  /// It holds scenes if its name says so, and otherwise belongs to some.
  script,
  /// A build's product or a map's art, which counts only in a folder with nothing else.
  product,
  /// It names maps that the search finds anyway, so it counts only for a job that keeps worlds.
  world,
  /// It never counts.
  part,
};

struct Format {
  /// A file with one of these, in any letter case, is of this format.
  std::vector<std::string_view> endings;
  /// A file with one of these may be, if `recognises` says so.
  std::vector<std::string_view> shared_endings;
  /// Given a file's contents. May be null.
  bool (*recognises)(std::string_view contents);
  Role role;
  std::vector<Entry> (*find)(Loader& loader, const Path& file, Diagnostics& diagnostics);
};

/// For a file that was met in a folder. Null if it is of none.
const Format* format_in_folder(const Path& file, const Files& files);

/// For a file that the user named, which may have any ending or be a pipe. One of no format is an
/// `InputError`.
const Format& format_of(const Path& file, Files& files);

}  // namespace edkit::formats
