#pragma once

#include "edkit/formats/loader.hpp"
#include "edkit/inspect/contents.hpp"

namespace edkit::inspect {

/// A map that is one layer of cells and nothing else.
Contents only_cells(PlacedCells cells);

/// Turns documents of any kind into contents.
class ContentsMaker {
 public:
  ContentsMaker(formats::Loader& loader, Diagnostics& diagnostics)
      : loader_(&loader), diagnostics_(&diagnostics) {}

  /// Without `decode_flips`, the cells of an `.stm` file keep their flip bytes.
  Contents contents_of(const formats::Document& document, bool decode_flips);

 private:
  Contents contents_of(const formats::BareLayers& layers, bool decode_flips);

  formats::Loader* loader_;
  Diagnostics* diagnostics_;
  Digests digests_;
  TilesetFields tilesets_;
};

}  // namespace edkit::inspect
