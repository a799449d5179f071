#include <doctest/doctest.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "edkit/image/decode.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/image/sheet.hpp"
#include "failure.hpp"

namespace edkit::image {
namespace {

constexpr int side = 9;  // reaches every pass of the interlacing, and leaves part of a byte over

struct PngLayout {
  int color_type;
  int depth;
  int channels;
  int interlace = PNG_INTERLACE_NONE;

  int largest() const { return (1 << std::min(depth, 8)) - 1; }
  int sample(int x, int y, int channel) const {
    return ((x * 37) + (y * 11) + (channel * 5)) & largest();
  }
};

png_color palette_entry(int index) {
  return {static_cast<png_byte>(index), static_cast<png_byte>(255 - index), 7};
}

/// Index 0 and grey 0 are transparent. The gamma is one that would show if it were applied.
void describe_colors(png_structp png, png_infop info, const PngLayout& layout) {
  png_set_gAMA(png, info, 1.0);
  if (layout.color_type == PNG_COLOR_TYPE_PALETTE) {
    std::vector<png_color> palette(static_cast<std::size_t>(layout.largest()) + 1);
    std::ranges::generate(palette, [i = 0]() mutable { return palette_entry(i++); });
    png_set_PLTE(png, info, palette.data(), layout.largest() + 1);
    const png_byte clear = 0;
    png_set_tRNS(png, info, &clear, 1, nullptr);
  } else if (layout.color_type == PNG_COLOR_TYPE_GRAY) {
    const png_color_16 black{};
    png_set_tRNS(png, info, nullptr, 0, &black);
  }
}

Bytes write_png(const PngLayout& layout) {
  Bytes file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto write = [](png_structp from, png_bytep data, std::size_t size) {
    append(*static_cast<Bytes*>(png_get_io_ptr(from)), {data, size});
  };
  png_set_write_fn(png, &file, write, nullptr);
  png_set_IHDR(png, info, side, side, layout.depth, layout.color_type, layout.interlace, 0, 0);
  describe_colors(png, info, layout);
  png_write_info(png, info);
  png_set_packing(png);
  const int rows = png_set_interlace_handling(png) * side;
  for (int y = 0; y < rows; ++y) {
    Bytes row;
    for (int i = 0; i < side * layout.channels; ++i) {
      const int value = layout.sample(i / layout.channels, y % side, i % layout.channels);
      row.insert(row.end(), layout.depth == 16 ? 2 : 1, static_cast<std::uint8_t>(value));
    }
    png_write_row(png, row.data());
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return file;
}

Rgba expected_pixel(const PngLayout& layout, int x, int y) {
  const auto level = [&](int channel) {
    return static_cast<std::uint8_t>(layout.sample(x, y, channel) * 255 / layout.largest());
  };
  if (layout.channels == 1 && level(0) == 0) return {};
  if (layout.color_type == PNG_COLOR_TYPE_PALETTE) {
    const png_color color = palette_entry(layout.sample(x, y, 0));
    return {color.red, color.green, color.blue, 255};
  }
  const std::uint8_t alpha = layout.channels % 2 == 0 ? level(layout.channels - 1) : 255;
  if (alpha == 0) return {};
  if (layout.channels < 3) return {level(0), level(0), level(0), alpha};
  return {level(0), level(1), level(2), alpha};
}

Image expected_image(const PngLayout& layout) {
  Image image{{side, side}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) image.at(x, y) = expected_pixel(layout, x, y);
  }
  return image;
}

/// Reads parts that overlap, and then parts above and below them.
bool reads_parts_of(const Bytes& png, const Image& whole) {
  bool all_equal = true;
  for (const bool keeps_rows : {false, true}) {
    ImageFile file{png, {}, keeps_rows};
    for (const std::vector<Rect>& parts : {std::vector<Rect>{{3, 4, 5, 2}, {1, 2, 4, 3}},
                                           std::vector<Rect>{{8, 8, 1, 1}, {0, 0, 9, 1}}}) {
      for (std::size_t index = 0; const Image& part : file.read(parts)) {
        Image expected{parts[index].size()};
        expected.draw(whole, parts[index++], {});
        all_equal = all_equal && part == expected;
      }
    }
  }
  return all_equal;
}

}  // namespace

TEST_CASE("a PNG of every colour type, depth and interlacing is decoded, without gamma") {
  std::vector<PngLayout> layouts{{PNG_COLOR_TYPE_GRAY, 16, 1}};
  for (const int depth : {1, 2, 4, 8}) {
    layouts.push_back({PNG_COLOR_TYPE_GRAY, depth, 1});
    layouts.push_back({PNG_COLOR_TYPE_PALETTE, depth, 1});
  }
  for (const int depth : {8, 16}) {
    layouts.push_back({PNG_COLOR_TYPE_GRAY_ALPHA, depth, 2});
    layouts.push_back({PNG_COLOR_TYPE_RGB, depth, 3});
    layouts.push_back({PNG_COLOR_TYPE_RGB_ALPHA, depth, 4});
  }
  for (PngLayout layout : layouts) {
    for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
      layout.interlace = interlace;
      INFO("type ", layout.color_type, ", depth ", layout.depth, ", interlace ", interlace);
      CHECK(decode(write_png(layout), {}) == expected_image(layout));
      CHECK(reads_parts_of(write_png(layout), expected_image(layout)));
    }
  }
}

TEST_CASE("a written PNG reads back") {
  const Image image = expected_image({PNG_COLOR_TYPE_RGB_ALPHA, 8, 4});
  CHECK(decode(encode_png(image), {}) == image);
}

TEST_CASE("a damaged PNG is refused") {
  Bytes file = write_png({PNG_COLOR_TYPE_RGB, 8, 3});
  CHECK(test::failure_of([&] { decode(ByteView{file}.first(70), {}); }).message ==
        "cannot decode the PNG image: the file is cut short");
  file[file.size() - 24] ^= 1U;
  CHECK(test::failure_of([&] { decode(file, {}); }).id == "bad-image");
}

TEST_CASE("a PNG is decoded only as far as it is read, and its checksums are all checked") {
  Bytes png = write_png({PNG_COLOR_TYPE_RGB, 8, 3});
  const std::array top{Rect{0, 0, 1, 1}};
  const std::array bottom{Rect{0, side, 1, 1}};

  // The header claims one more row than there is.
  Bytes too_tall = png;
  ++too_tall[23];
  png_save_uint_32(&too_tall[29], static_cast<png_uint_32>(crc32(0, &too_tall[12], 17)));
  ImageFile file{too_tall, {}, true};
  CHECK(file.read(top).at(0).at(0, 0) == Rgba{0, 5, 10, 255});
  CHECK(test::failure_of([&] { file.verify(); }).id == "bad-image");
  CHECK(test::failure_of([&] { file.read(bottom); }).id == "bad-image");
  CHECK(file.read(top).at(0).at(0, 0) == Rgba{0, 5, 10, 255});

  png[png.size() - 24] ^= 1U;
  CHECK(test::failure_of([&] { ImageFile{png, {}, false}.read(top); }).message ==
        "cannot decode the PNG image: IDAT: CRC error");
}

}  // namespace edkit::image
