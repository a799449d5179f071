#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/memory_disk.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/tiled/draw/drawing.hpp"

namespace edkit::tiled::test {

/// Four by two tiles of 8 x 8.
constexpr std::string_view plain_tileset =
    R"(<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>)";

inline std::string tmx(std::string_view body, std::string_view attributes = "") {
  return fmt::format("<map width='2' height='2' tilewidth='8' tileheight='8' {}>\n{}\n</map>",
                     attributes, body);
}

inline std::string csv_layer(std::string_view cells, std::string_view attributes = "") {
  return fmt::format("<layer width='2' height='2' {}><data encoding='csv'>{}</data></layer>",
                     attributes, cells);
}

/// A disk for one map, with a sheet beside it.
struct Folder {
  Folder() { disk.put("maps/t.png", image::encode_png(image::Image{{32, 16}, {1, 2, 3, 255}})); }

  Document read(std::string_view text, const ReadOptions& options = {}) {
    disk.put("maps/m.tmx", text);
    return read_document(files, "maps/m.tmx", diagnostics, options);
  }

  map::Map draw(std::string_view text, const ReadOptions& options = {}) {
    return to_map(read(text, options), images, diagnostics, options);
  }

  /// Each diagnostic as "LINE:COLUMN ID".
  std::vector<std::string> faults() const {
    std::vector<std::string> all;
    for (const Diagnostic& each : diagnostics.all()) {
      all.push_back(fmt::format("{}:{} {}", each.location.line, each.location.column, each.id));
    }
    return all;
  }

  MemoryDisk disk;
  Files files{disk};
  image::ImageCache images{files};
  Diagnostics diagnostics;
};

}  // namespace edkit::tiled::test
