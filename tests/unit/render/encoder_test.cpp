#include <doctest/doctest.h>
#include <png.h>
#include <rapidcheck.h>
#include <zlib.h>

#include "edkit/render/png/map_encoder.hpp"
#include "edkit/render/png/scanline_encoder.hpp"
#include "edkit/render/render.hpp"
#include "random_map.hpp"

namespace edkit::render {
namespace {

using image::Image;

constexpr std::size_t ample = std::size_t{1} << 30;

struct Recording final : Output {
  void write(ByteView more) override { append(bytes, more); }
  void close() override {}

  Bytes bytes;
};

/// libpng lets a wrong Adler-32 and bytes after the last row pass, so zlib checks those.
bool stream_is_sound(ByteView png) {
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
  return png.warning_or_error == 0 && stream_is_sound(bytes) ? image : Image{};
}

Bytes encode_by_cells(const Picture& picture, unsigned threads,
                      std::optional<Effort> second_try = {}) {
  const Mosaic mosaic = Mosaic::survey(picture, ample).value();
  const PixelFormat format = mosaic.atlas().format_for(mosaic.shown());
  Recording output;
  MapEncoder{mosaic, format, ample, threads}.write(threads, output, second_try);
  return output.bytes;
}

Bytes encode_by_scanlines(const Picture& picture, Effort effort, unsigned threads) {
  Recording output;
  encode_scanlines(picture, find_format(picture, threads), effort, threads, output);
  return output.bytes;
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
          ((next() % 3) + (static_cast<unsigned>(x + (y / side)) * 37)) % colors;
      sheet->at(x, y) = {static_cast<std::uint8_t>(shade), static_cast<std::uint8_t>(shade >> 4), 9,
                         255};
    }
  }
  map::Map map{.bounds = {0, 0, cells.width * side, cells.height * side}};
  map::cut_sheet(sheet, {side, side}, tiles, map.tiles);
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

TEST_CASE("libpng decodes what either path writes to the pixels of a plain blit") {
  const auto any = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high));
  };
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

    Diagnostics diagnostics;
    const Picture picture{
        map, {.region = area, .background = background, .size = Scale{scale}}, diagnostics};
    RC_ASSERT(decoded(encode_by_cells(picture, 1)) == expected);
    const auto effort = static_cast<Effort>(any(0, 3));
    RC_ASSERT(decoded(encode_by_scanlines(picture, effort, 1)) == expected);
  }));
}

TEST_CASE("pictures of many bands are right, and have the same bytes on any number of threads") {
  Size cells;
  unsigned colors = 0;
  SUBCASE("a palette, with matches to the rows above") {
    cells = {24, 190}, colors = 200;
  }
  SUBCASE("scanlines longer than the window") {
    cells = {700, 5}, colors = 4000;
  }

  const map::Map map = meadow(cells, colors);
  const Image expected = test::blit(map, map.bounds, {});
  Diagnostics diagnostics;
  const Picture picture{map, {}, diagnostics};
  const Bytes by_cells = encode_by_cells(picture, 1);
  CHECK(decoded(by_cells) == expected);
  CHECK(encode_by_cells(picture, 3) == by_cells);
  CHECK(decoded(encode_by_cells(picture, 2, Effort::quick)) == expected);
  for (const Effort effort : {Effort::quick, Effort::usual}) {
    const Bytes by_scanlines = encode_by_scanlines(picture, effort, 1);
    CHECK(decoded(by_scanlines) == expected);
    CHECK(encode_by_scanlines(picture, effort, 3) == by_scanlines);
  }
}

TEST_CASE("a large picture takes its palette from hard-edged sheets, unless a layer is shaded") {
  map::Map map = meadow({32, 32}, 100);
  for (const double opacity : {1.0, 0.5}) {
    map.layers[1].opacity = opacity;
    Diagnostics diagnostics;
    const Options options{.background = Rgba{1, 2, 3, 4}};
    const Picture picture{map, options, diagnostics};
    CHECK(decoded(encode_by_scanlines(picture, Effort::quick, 1)) ==
          draw_image(map, options, diagnostics));
  }
}

TEST_CASE("a match of any length splits into lengths that DEFLATE has") {
  for (std::size_t length = shortest_match; length < 4 * longest_match; ++length) {
    std::size_t total = 0;
    bool all_valid = true;
    split_match(length, [&](std::size_t piece) {
      total += piece;
      all_valid = all_valid && piece >= shortest_match && piece <= longest_match;
    });
    REQUIRE((total == length && all_valid));
  }
}

TEST_CASE("cells that pass their budget are left to the general path") {
  Diagnostics diagnostics;
  const Picture picture{meadow({32, 32}, 200), {}, diagnostics};
  CHECK_FALSE(Mosaic::survey(picture, 10'000));
  const Mosaic mosaic = Mosaic::survey(picture, ample).value();
  const PixelFormat format = mosaic.atlas().format_for(mosaic.shown());
  CHECK_FALSE(MapEncoder{mosaic, format, 10'000, 2}.is_ready());
}

TEST_CASE("the map-driven path is taken unless an ordinary writer would pack better") {
  const auto is_map_driven = [](const map::Map& map) {
    Recording output;
    Diagnostics diagnostics;
    return write_png(map, {}, {}, output, diagnostics).method == Method::map_driven;
  };
  CHECK(is_map_driven(meadow({64, 16}, 200)));

  // No two tiles are alike, and yet each row is the one above, moved by a pixel.
  map::Map drawing{.bounds = {0, 0, 512, 256}};
  const auto sheet = std::make_shared<Image>(drawing.bounds.size());
  for (unsigned index = 0; Rgba & pixel : sheet->pixels()) {
    const unsigned noise = index % 511 * (index % 511) * 2654435761U;
    pixel = {static_cast<std::uint8_t>(noise >> 24), static_cast<std::uint8_t>(noise >> 16), 0,
             255};
    ++index;
  }
  std::vector<map::Cell> cells(map::cut_sheet(sheet, {16, 32}, 256, drawing.tiles).count);
  for (std::uint32_t tile = 0; map::Cell & cell : cells) cell = map::Cell{tile++};
  drawing.layers.push_back(
      {.content = map::TileLayer{{{16, 32}}, map::cells_in_memory({32, 8}, cells)}});
  CHECK_FALSE(is_map_driven(drawing));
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
