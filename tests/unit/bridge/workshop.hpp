#pragma once

#include <string>
#include <vector>

#include "edkit/base/memory_disk.hpp"
#include "edkit/bridge/tiled_bridge.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/scene/assets.hpp"
#include "edkit/tiled/reader.hpp"

namespace edkit::bridge::test {

/// No two of its pixels are alike.
inline image::Image patterned(image::Size size) {
  image::Image sheet{size};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      sheet.at(x, y) = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 7, 255};
    }
  }
  return sheet;
}

/// A disk, and all that a conversion needs on it.
struct Workshop {
  void write(const scene::Scene& scene, const Path& file, ship::Notation notation) {
    write_tiled(scene, {file}, notation, images, losses);
    files.outputs().commit();
  }

  scene::Scene read(const Path& file) {
    return to_scene(tiled::read_document(files, file, diagnostics), images, losses);
  }

  std::vector<map::Cell> cells_of(const scene::Layer& layer) {
    return scene::read_cells(layer, files, {}, diagnostics)->read_all();
  }

  std::string messages() const {
    std::string all;
    for (const Diagnostic& each : diagnostics.all()) all += each.message + '\n';
    return all;
  }

  MemoryDisk disk;
  Files files{disk};
  image::ImageCache images{files};
  Diagnostics diagnostics;
  Losses losses{true, diagnostics};
};

}  // namespace edkit::bridge::test
