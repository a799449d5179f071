#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "edkit/ldtk/project.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"

namespace edkit::ldtk {

/// Gives a map the sheets that its level uses, and no others: real projects name missing ones.
class Sheets {
 public:
  Sheets(const ProjectFile& project, tiled::MapBuilder& builder,
         const tiled::ForeignContext& context, Diagnostics& diagnostics)
      : project_(&project), builder_(&builder), context_(&context), diagnostics_(&diagnostics) {}

  /// The builder's number for a tileset. Empty if it has no image, which is then a warning.
  std::optional<std::size_t> tileset(Value uid);
  /// A sheet of coloured squares for the IntGrid layer that `definition` defines. Its tile N stands
  /// for the value N.
  std::size_t colors(Value definition, int side, int highest_value);

 private:
  const ProjectFile* project_;
  tiled::MapBuilder* builder_;
  const tiled::ForeignContext* context_;
  Diagnostics* diagnostics_;
  std::map<int, std::optional<std::size_t>> known_;
};

/// The size of the image that a path names. Empty if it is not read, or cannot be; that is reported
/// when the map is drawn.
image::Size size_of_image(Value path, const ProjectFile& project,
                          const tiled::ForeignContext& context);

}  // namespace edkit::ldtk
