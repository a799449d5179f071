#pragma once

#include <string_view>

#include "edkit/base/memory_disk.hpp"
#include "edkit/base/text.hpp"
#include "edkit/convert/tiled_bridge.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/tiled/drawing.hpp"
#include "edkit/tiled/syntax.hpp"

namespace edkit::fuzz {

/// `input` is a map that starts with `opener`. After each form feed comes another file for it to
/// name: "1", "2" and so on. The image "t.png" is always there.
inline void read_tiled(std::string_view input, char opener) {
  if (!input.starts_with(opener)) return;
  static const Bytes sheet = image::encode_png(image::Image{{32, 20}, {1, 2, 3, 255}});
  MemoryDisk disk;
  disk.put("t.png", sheet);
  int number = 0;
  for (const std::string_view file : split(input, '\f')) disk.put(std::to_string(number++), file);
  Files files{disk};
  image::ImageCache images{files};
  Diagnostics diagnostics;
  try {
    const tiled::Document document = tiled::read_document(files, "0", diagnostics);
    tiled::to_map(document, images, diagnostics);
    if (diagnostics.has_errors()) return;
    for (const auto syntax : {tiled::Syntax::tmx, tiled::Syntax::json}) {
      tiled::write(*document.root, syntax, [](Span, const std::string&) {});
    }
    scene::Losses losses{true, diagnostics};
    convert::to_scene(document, images, losses);
  } catch (const InputError&) {
    return;  // a refusal is a right answer
  }
}

}  // namespace edkit::fuzz
