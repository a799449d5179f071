#pragma once

#include "edkit/base/files.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

/// Whether the file that an output would replace holds someone's work. An earlier output does not,
/// so a build can run again.
namespace edkit::convert {

/// The text of a TMX map, with its checksum in a comment at its end.
std::string with_seal(std::string_view tmx);
/// A TMX map is an earlier output while it matches that comment. JSON has no comments, and a key
/// would change the map, so there it is one while it is laid out to the byte as edkit writes it.
bool is_edited_map(std::string_view map, tiled::Syntax syntax);
/// Tiled's maps may end in `.json`, and editor tests and settings in `.yaml`, as compiled scenes
/// do.
bool is_other_data(const Path& file, const Files& files);
/// The old editor saves its object lists in `data/levels`.
bool is_editors_list(const Path& file, const Files& files);

}  // namespace edkit::convert
