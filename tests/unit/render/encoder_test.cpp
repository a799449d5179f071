#include "edkit/render/png/encoder.hpp"

#include <doctest/doctest.h>
#include <png.h>
#include <rapidcheck.h>
#include <zlib.h>

#include "edkit/image/png_writer.hpp"
#include "edkit/render/arrange.hpp"
#include "edkit/render/picture.hpp"
#include "edkit/render/png/deflate.hpp"
#include "edkit/render/render.hpp"
#include "random_map.hpp"

namespace edkit::render {
namespace {

using image::Image;

/// libpng lets a wrong Adler-32 and bytes after the last row pass, so zlib checks those.
bool stream_is_valid(ByteView png) {
  Bytes stream;
  for (std::size_t at = 8; at < png.size();) {
    const std::size_t length = png_get_uint_32(&png[at]);
    if (text_of(png.subspan(at + 4, 4)) == "IDAT") append(stream, png.subspan(at + 8, length));
    at += 12 + length;
  }
  uLongf size = (1 + (4 * uLongf{png_get_uint_32(&png[16])})) * png_get_uint_32(&png[20]);
  uLong used = stream.size();
  Bytes raw(size);
  return uncompress2(raw.data(), &size, stream.data(), &used) == Z_OK && used == stream.size();
}

/// Empty if the file has any fault.
Image decoded(ByteView bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) return {};
  png.format = PNG_FORMAT_RGBA;
  Image image{{static_cast<int>(png.width), static_cast<int>(png.height)}};
  png_image_finish_read(&png, nullptr, image.pixels().data(), 0, nullptr);
  return png.warning_or_error == 0 && stream_is_valid(bytes) ? image : Image{};
}

Bytes encoded(const map::Map& map, const Options& options = {}, const Encoding& encoding = {}) {
  image::MemoryOutput output;
  Diagnostics diagnostics;
  write_png(map, options, encoding, output, diagnostics);
  return output.bytes;
}

/// With a strategy and bands that the encoder might not choose.
Bytes encoded_by(const Picture& picture, Filter filter, bool searches, int band_height) {
  const PixelFormat format = Encoder{picture, {}}.count_colors().format_for(picture.size());
  const auto reader = picture.reader();
  BandEncoder encoder{picture, *reader, format};
  image::MemoryOutput output;
  image::PngWriter writer{picture.size(), image::PngFormat::of(format.pixel_size), format.palette,
                          output};
  Buffer<std::uint8_t> storage;
  const int height = picture.size().height;
  for (int top = 0; top < height; top += band_height) {
    writer.write(encoder.encode({top, std::min(top + band_height, height)},
                                {filter, searches ? format.pixel_size : 0}, storage));
  }
  writer.finish();
  return output.bytes;
}

int any(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high));
}

Image enlarged(const Image& image, int factor) {
  Image large{{image.width() * factor, image.height() * factor}};
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      large.fill({x * factor, y * factor, factor, factor}, image.at(x, y));
    }
  }
  return large;
}

/// Ground with a few props, repeated to any size. Its tiles are noise in `colors` colours.
map::Map meadow(Size cells, unsigned colors) {
  constexpr int side = 16;
  constexpr std::uint32_t tiles = 64;
  std::uint32_t state = 1;
  const auto next = [&] { return (state = (state * 1103515245) + 12345) >> 12; };
  auto sheet = std::make_shared<Image>(Size{side, side * tiles});
  for (int y = 0; y < sheet->height(); ++y) {
    const int margin = y < sheet->height() / 2 ? 0 : 6;
    for (int x = margin; x < side - margin; ++x) {
      const std::uint32_t shade =
          ((next() % 3) + (static_cast<unsigned>(x + (y / 2)) * 37)) % colors;
      sheet->at(x, y) = {static_cast<std::uint8_t>(shade), static_cast<std::uint8_t>(shade >> 4), 9,
                         255};
    }
  }
  map::Map map{.bounds = {0, 0, cells.width * side, cells.height * side}};
  map::cut_sheet({.sheet = sheet}, {side, side}, tiles, map.tiles);
  for (const bool props : {false, true}) {
    std::vector<map::Cell> layer(cells.area());
    for (map::Cell& cell : layer) {
      if (!props || next() % 8 == 0)
        cell = map::Cell{(next() % 32) + (props ? 32U : 0U), next() % 4};
    }
    map.layers.push_back(
        {.content = map::TileLayer{{{side, side}}, map::cells_in_memory(cells, layer)}});
  }
  return map;
}

}  // namespace

TEST_CASE("libpng decodes what any strategy writes to the pixels of a plain blit") {
  CHECK(rc::check([&](std::uint32_t seed) {
    const map::Map map = test::random_map(seed);
    Rect area = map.bounds;
    if (any(0, 2) == 0) {
      area = intersection(area, {any(0, area.width), any(0, area.height), any(1, 300), any(1, 60)});
    }
    const int scale = std::max(1, any(-4, 4));
    const Rgba background =
        any(0, 4) == 0 ? Rgba{9, 8, 7, static_cast<std::uint8_t>(any(254, 256))} : Rgba{};
    const Image expected = enlarged(test::blit(map, area, background), scale);

    const Options options{.region = area, .background = background, .scale = scale};
    RC_ASSERT(decoded(encoded(map, options, {.small = any(0, 2) == 0})) == expected);
    const auto placed = std::make_shared<PlacedMap>(arrange(map, options));
    const Framing framing{area, expected.size(), background};
    const Picture picture = picture_of(placed, framing, framing.whole(), 1);
    const Filter filter = *rc::gen::element(Filter::none, Filter::sub, Filter::up, Filter::paeth);
    RC_ASSERT(decoded(encoded_by(picture, filter, any(0, 4) > 0, any(1, 100))) == expected);
  }));
}

TEST_CASE("a region is the same whether its sheet was decoded before or is decoded for it") {
  CHECK(rc::check([&](std::uint32_t seed) {
    map::Map map = test::random_map(seed);
    const Rect area = intersection(
        map.bounds, {any(0, map.bounds.width), any(0, map.bounds.height), any(1, 300), any(1, 60)});
    const Image expected = test::blit(map, area, {});
    const auto file = std::make_shared<image::ImageFile>(image::encode_png(*map.tiles[0].sheet),
                                                         Location{}, any(0, 2) == 0);
    const auto sheet = std::make_shared<image::Sheet>(file, Location{});
    for (map::Tile& tile : map.tiles)
      tile = {.source = tile.source, .offset = tile.offset, .encoded = sheet};
    RC_ASSERT(decoded(encoded(map, {.region = area})) == expected);
  }));
}

TEST_CASE("pictures of many bands are right, and have the same bytes on any number of threads") {
  Size cells;
  unsigned colors = 0;
  SUBCASE("a palette, with matches to the rows above") {
    cells = {24, 350}, colors = 200;
  }
  SUBCASE("scanlines longer than the window") {
    cells = {700, 11}, colors = 4000;
  }

  const map::Map map = meadow(cells, colors);
  const Image expected = test::blit(map, map.bounds, {});
  for (const bool small : {false, true}) {
    const Bytes bytes = encoded(map, {}, {small, 1});
    CHECK(decoded(bytes) == expected);
    CHECK(encoded(map, {}, {small, 3}) == bytes);
  }
  const Options minimap{.fit = Size{300, 300}};
  const Bytes bytes = encoded(map, minimap);
  Diagnostics diagnostics;
  CHECK(decoded(bytes) == draw_image(map, minimap, diagnostics));
  CHECK(encoded(map, minimap, {.threads = 3}) == bytes);
}

TEST_CASE("long runs of one cell and of nothing are right with every filter") {
  for (const unsigned colors : {200U, 4000U}) {
    map::Map map = meadow({150, 3}, colors);
    std::vector<map::Cell> cells(450);
    for (std::uint32_t index = 0; map::Cell & cell : cells) {
      if (index % 170 < 110) cell = map::Cell{index % 170 < 60 ? index % 3 : 7};
      ++index;
    }
    map.layers = {{.content = map::TileLayer{{{16, 16}}, map::cells_in_memory({150, 3}, cells)}}};
    const Rect area{5, 3, 2390, 44};
    const auto placed = std::make_shared<PlacedMap>(map);
    const Picture picture = picture_of(placed, {area, area.size()}, Rect::at({}, area.size()), 1);
    for (const Filter filter : {Filter::none, Filter::up, Filter::paeth}) {
      CHECK(decoded(encoded_by(picture, filter, true, 30)) == test::blit(map, area, {}));
    }
  }
}

TEST_CASE("a picture has a palette if its colours fit, and alpha only if it needs it") {
  const auto color_type = [](const map::Map& map, const Options& options = {}) {
    return encoded(map, options).at(25);
  };
  CHECK(color_type(meadow({8, 8}, 200)) == PNG_COLOR_TYPE_PALETTE);
  map::Map map = meadow({8, 8}, 4000);
  CHECK(color_type(map) == PNG_COLOR_TYPE_RGB);
  CHECK(color_type(map, {.region = Rect{3, 3, 100, 100}}) == PNG_COLOR_TYPE_RGB);
  ++map.bounds.height;
  CHECK(color_type(map) == PNG_COLOR_TYPE_RGB_ALPHA);
}

TEST_CASE("a sheet is written with its own pixels") {
  CHECK(rc::check([](std::uint32_t seed) {
    const auto sheet = test::random_map(seed).tiles[0].sheet;
    RC_ASSERT(decoded(render::encode_png(*sheet)) == *sheet);
  }));
}

TEST_CASE("a Huffman code is complete and within its limit, however uneven the counts") {
  CHECK(rc::check([&] {
    std::vector<std::uint32_t> counts(to_size(any(2, 100)));
    for (std::uint32_t& count : counts) count = (1U << any(0, 24)) / 2;
    const auto longest = static_cast<unsigned>(any(7, 16));
    std::vector<Bits> codes(counts.size());
    make_huffman_codes(counts, longest, codes);
    std::uint32_t kraft_sum = 0;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
      RC_ASSERT(codes[symbol].count <= longest);
      RC_ASSERT(codes[symbol].count > 0 || counts[symbol] == 0);
      if (codes[symbol].count > 0) kraft_sum += 1U << (longest - codes[symbol].count);
    }
    RC_ASSERT(kraft_sum == 1U << longest);
  }));
}

TEST_CASE("a write that fails stops every thread") {
  struct FullDisk final : Output {
    void write(ByteView /*bytes*/) override { throw SystemError({}, "cannot-write", "full"); }
    void close() override {}
  } output;
  Diagnostics diagnostics;
  CHECK_THROWS_AS(write_png(meadow({128, 128}, 200), {}, {.threads = 3}, output, diagnostics),
                  SystemError);
}

}  // namespace edkit::render
