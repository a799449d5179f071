#include "edkit/render/render.hpp"

#include <algorithm>
#include <utility>

#include "edkit/image/decode.hpp"
#include "edkit/render/picture.hpp"
#include "edkit/render/png/encoder.hpp"
#include "edkit/render/png/png_writer.hpp"

namespace edkit::render {

Summary write_png(map::Map map, const Options& options, const Encoding& encoding, Output& output,
                  Diagnostics& diagnostics) {
  const Picture picture{std::move(map), options, encoding.threads, diagnostics};
  Encoder encoder{picture, encoding};
  const PixelFormat format = encoder.choose_format();
  PngWriter writer{picture.size(), format, output};
  encoder.encode(format, [&](const Band& band) { writer.write(band); });
  writer.finish();
  return {picture.size()};
}

Bytes encode_png(std::shared_ptr<const image::Image> image) {
  struct InMemory final : Output {
    void write(ByteView more) override { append(bytes, more); }
    void close() override {}

    Bytes bytes;
  } output;
  const Rect bounds = image->bounds();
  Diagnostics none;
  write_png({.tiles = {{std::move(image), bounds}},
             .layers = {{.content = map::ImageLayer{}}},
             .bounds = bounds},
            {}, {}, output, none);
  return std::move(output.bytes);
}

image::Image draw_image(map::Map map, const Options& options, Diagnostics& diagnostics) {
  const Location where = Location::in_file(map.name);
  const Picture picture{std::move(map), options, 1, diagnostics};
  image::Image image{
      image::check_size(to_size(picture.size().width), to_size(picture.size().height), where)};
  const Lattice& lattice = picture.lattice();
  const Size zoom = picture.zoom();
  const auto reader = picture.reader();
  for (int row = 0; row < lattice.size().height; ++row) {
    for (int column = 0; const CellId id : reader->read({0, row, lattice.size().width, 1}).ids) {
      const Point corner =
          lattice.pixels_of({column++, row, 1, 1}).origin() - lattice.area().origin();
      for (int index = 0; const Rgba pixel : reader->pixels(id)) {
        const Point at = corner + Point{index % lattice.cell().width, index / lattice.cell().width};
        image.fill(Rect::at({at.x * zoom.width, at.y * zoom.height}, zoom), pixel);
        ++index;
      }
    }
  }
  return image;
}

}  // namespace edkit::render
