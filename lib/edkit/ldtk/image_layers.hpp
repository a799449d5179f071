#pragma once

#include <string_view>

#include "edkit/ldtk/project.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"

/// Tiled neither crops nor scales an image layer, so these make pictures where they must.
namespace edkit::ldtk {

/// For a level that has a background image.
tiled::Element background_layer(Value level, const ProjectFile& project, tiled::MapBuilder& builder,
                                const tiled::ForeignContext& context, Diagnostics& diagnostics);

/// All of `map`, scaled about its top-left corner.
tiled::Element scaled_layer(std::string_view name, const tiled::Document& map, double scale,
                            tiled::MapBuilder& builder, const tiled::ForeignContext& context,
                            Diagnostics& diagnostics);

/// Adds to a layer's offset.
void move_layer(tiled::Element& layer, map::Vector by);

}  // namespace edkit::ldtk
