#pragma once

#include <cstdint>

#include "edkit/convert/ship/map_export.hpp"
#include "edkit/scene/losses.hpp"

namespace edkit::convert {

/// How a map, a tileset or a template is written.
enum class Notation : std::uint8_t { xml, json, lua };

/// `origin` is the file that messages name where the tree has no place.
void write_tree(const tiled::Element& root, const std::string& origin, const Destination& target,
                Notation notation, Files& files, scene::Losses& losses);

/// Only XML can hold an image. This writes each one in the tree to a folder beside `target`, and
/// names it there.
void extract_images(tiled::Element& root, const Destination& target, Files& files);

/// Writes a map or a tileset as `MapExport` makes it.
void write_export(const tiled::Document& document, const Destination& target, Notation notation,
                  bool embeds, const tiled::ReadOptions& reading, image::ImageCache& images,
                  scene::Losses& losses);

}  // namespace edkit::convert
