#pragma once

#include "edkit/base/losses.hpp"
#include "edkit/data/node.hpp"
#include "edkit/ship/map_export.hpp"

namespace edkit::ship {

/// Whether the engines that read the notation load an image file of this kind. LÖVE has no WebP.
bool engine_loads(const Path& image, Notation notation);
/// Whatever of `part` lies outside `sheet` is clear. A passed limit is reported at `where`.
image::Image cut(const image::Image& sheet, image::Rect part, const Location& where);
/// Adds a checksum of the paths of a tileset's images to its name.
void name_after_images(tiled::Element& tileset);

/// Where the images go that are made for an output.
Path images_folder(const Path& output);

/// Turns the JSON of a map or a tileset into the table of Tiled's Lua export. The table states the
/// defaults, except for the keys that came after Tiled 1.8.
data::Node lua_layout(const data::Node& json);

/// `origin` is the file that messages name where the tree has no place.
void write_tree(const tiled::Element& root, const std::string& origin, const Destination& target,
                Notation notation, Files& files, Losses& losses);

/// Writes a map, a tileset or a template. With `embeds`, and in Lua, the tree is an export.
/// Embedded images go into a folder beside `target`, unless the input and the output are TMX.
void write_export(const tiled::Document& document, const Destination& target, Notation notation,
                  bool embeds, const tiled::ReadOptions& reading, image::ImageCache& images,
                  Losses& losses);

}  // namespace edkit::ship
