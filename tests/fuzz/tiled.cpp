#include "edkit/base/memory_disk.hpp"
#include "edkit/base/text.hpp"
#include "edkit/bridge/snapshot.hpp"
#include "edkit/bridge/tiled_bridge.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/inspect/inspect.hpp"
#include "edkit/tiled/draw/drawing.hpp"
#include "edkit/tiled/syntax/syntax.hpp"
#include "targets.hpp"

namespace edkit::fuzz {
namespace {

/// Puts a map through all that reads one. The image "t.png" is always there.
void read_tiled(ByteView input) {
  static const Bytes sheet = image::encode_png(image::Image{{32, 20}, {1, 2, 3, 255}});
  MemoryDisk disk;
  disk.put("t.png", sheet);
  tiled::is_tiled_file(text_of(input));
  int number = 0;
  for (const auto file : split(text_of(input), '\f')) disk.put(std::to_string(number++), file);
  Files files{disk};
  image::ImageCache images{files};
  Diagnostics diagnostics;
  const tiled::Document document = tiled::read_document(files, "0", diagnostics);
  map::Map map = tiled::to_map(document, images, diagnostics);
  if (diagnostics.has_errors()) return;
  for (const auto syntax : {tiled::Syntax::tmx, tiled::Syntax::json}) {
    tiled::write(*document.root, syntax, [](Span, const std::string&) {});
  }
  inspect::dump("0", "dump", images, {}, diagnostics);
  draw_corner(std::move(map));
  Losses losses{true, diagnostics};
  const scene::Scene scene = bridge::to_scene(document, images, losses);
  if (const auto base = bridge::unpack_snapshot(scene.base.value_or(""), files)) {
    bridge::merge_scenes(*base, *base, scene, files);
  }
}

}  // namespace

void fuzz_tmx(ByteView input) {
  // UTF-16 may start with a byte order mark or a zero.
  if (!text_of(input).starts_with('{')) read_tiled(input);
}

void fuzz_tiled_json(ByteView input) {
  if (text_of(input).starts_with('{')) read_tiled(input);
}

void fuzz_world(ByteView input) {
  MemoryDisk disk;
  disk.put("a.world", input);
  for (const char* name : {"m1_2.tmx", "M30_-4.tmx"}) {
    disk.put(name, R"(<map width="1" height="1" tilewidth="8" tileheight="8"/>)");
  }
  Files files{disk};
  image::ImageCache images{files};
  Diagnostics diagnostics;
  formats::Loader loader{images, {}};
  const auto entry = loader.find_one(std::array{Path{"a.world"}}, diagnostics);
  const auto world = entry ? entry->read_valid(diagnostics) : std::nullopt;
  if (world) draw_corner(loader.to_map(*world, diagnostics));
}

}  // namespace edkit::fuzz
