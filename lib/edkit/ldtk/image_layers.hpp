#pragma once

#include <string_view>

#include "edkit/ldtk/project.hpp"
#include "edkit/map/map.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"

/// Tiled neither crops nor scales an image layer, so these make pictures where they must.
namespace edkit::ldtk {

/// For a level that has a background image.
tiled::Element background_layer(Value level, const ProjectFile& project, tiled::MapBuilder& builder,
                                const tiled::ForeignContext& context, Diagnostics& diagnostics);

/// Holds the factor by which LDtk scales a layer for its parallax.
constexpr std::string_view scale_property = "ldtk:scale";

/// For a picture through a camera: each layer with `scale_property` becomes an image of that scale.
/// `map` was made from `document`.
void scale_layers(const tiled::Document& document, map::Map& map, Diagnostics& diagnostics);

/// Adds to a layer's offset.
void move_layer(tiled::Element& layer, map::Vector by);

}  // namespace edkit::ldtk
