#include "edkit/image/decode.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <initializer_list>

#include "failure.hpp"

namespace edkit::image {
namespace {

constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba blue{0, 0, 255, 255};

Image picture(Size size, std::initializer_list<Rgba> pixels) {
  Image image{size};
  std::ranges::copy(pixels, image.pixels().begin());
  return image;
}

/// `table` is the palette or the channel masks.
Bytes bmp(Size size, unsigned depth, unsigned compression,
          std::initializer_list<std::uint32_t> table, const Bytes& pixels) {
  Bytes file{'B', 'M'};
  const auto offset = static_cast<unsigned>(54 + (4 * table.size()));
  for (const unsigned field :
       {0U, 0U, offset, 40U, static_cast<unsigned>(size.width), static_cast<unsigned>(size.height),
        1 | (depth << 16), compression, 0U, 0U, 0U, 0U, 0U}) {
    append_le32(file, field);
  }
  for (const std::uint32_t entry : table) append_le32(file, entry);
  append(file, pixels);
  return file;
}

/// Two by two pixels, with rows of two bytes. The header's palette starts with red and blue.
Bytes pcx(std::uint8_t depth, std::uint8_t planes, const Bytes& data) {
  Bytes file{10, 5, 1, depth, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255};
  file.resize(128);
  file[65] = planes;
  file[66] = 2;
  append(file, data);
  return file;
}

std::string refusal(const Bytes& file) {
  return test::failure_of([&] { decode(file, {}); }).message;
}

}  // namespace

TEST_CASE("BMP rows are padded, and run upward unless the height is negative") {
  const Bytes rows{0, 0, 255, 9, 255, 0, 0, 9};
  CHECK(decode(bmp({1, 2}, 24, 0, {}, rows), {}) == picture({1, 2}, {blue, red}));
  CHECK(decode(bmp({1, -2}, 32, 0, {}, rows), {}) == picture({1, 2}, {red, blue}));
}

TEST_CASE("BMP pixels go through a palette or channel masks") {
  const Image expected = picture({2, 1}, {blue, red});
  CHECK(decode(bmp({2, 1}, 1, 0, {0xFF0000, 0xFF}, {0x80}), {}) == expected);
  CHECK(decode(bmp({2, 1}, 4, 0, {0xFF0000, 0xFF}, {0x10}), {}) == expected);
  CHECK(decode(bmp({2, 1}, 16, 0, {}, {0x1F, 0, 0, 0x7C}), {}) == expected);
  CHECK(decode(bmp({2, 1}, 16, 3, {0xF800, 0x7E0, 0x1F}, {0x1F, 0, 0, 0xF8}), {}) == expected);
  CHECK(decode(bmp({1, 1}, 16, 6, {0xF00, 0xF0, 0xF, 0xF000}, {0x21, 0x43}), {}).at(0, 0) ==
        Rgba{0x33, 0x22, 0x11, 0x44});
}

TEST_CASE("BMP runs repeat, copy and skip") {
  const Image expected = picture({3, 2}, {red, red, blue, blue, red, blue});
  CHECK(
      decode(bmp({3, 2}, 8, 1, {0xFF0000, 0xFF}, {0, 3, 1, 0, 1, 0, 0, 0, 0, 2, 2, 0, 9, 1, 0, 1}),
             {}) == expected);
  CHECK(decode(bmp({3, 2}, 4, 2, {0xFF0000, 0xFF}, {3, 0x10, 0, 0, 0, 3, 0, 0x10, 0, 1}), {}) ==
        expected);
}

TEST_CASE("PCX pixels are packed, planar, or true colour") {
  const Image expected = picture({2, 2}, {red, blue, blue, blue});
  CHECK(decode(pcx(4, 1, {0x01, 0, 0x11, 0}), {}) == expected);
  CHECK(decode(pcx(1, 2, {0x40, 0xC3, 0, 0xC1, 0xC0, 0xC3, 0}), {}) == expected);
  CHECK(decode(pcx(8, 3, {0xC1, 255, 0xC4, 0, 0xC1, 255, 0xC4, 0, 0xC2, 255}), {}) == expected);

  Bytes run_across_rows{0, 0xC3, 1, 12, 255, 0, 0, 0, 0, 255};
  run_across_rows.resize(4 + 768);
  CHECK(decode(pcx(8, 1, run_across_rows), {}) == expected);
}

TEST_CASE("a grey PCX needs no palette") {
  Bytes file = pcx(8, 1, {0, 0xC3, 77});
  file[68] = 2;
  constexpr Rgba gray{77, 77, 77, 255};
  CHECK(decode(file, {}) == picture({2, 2}, {{0, 0, 0, 255}, gray, gray, gray}));
}

TEST_CASE("a file that is no whole image is refused with the cause") {
  CHECK(refusal({}) == "the file is empty, not a PNG, JPEG, GIF, WebP, BMP or PCX image");
  CHECK(refusal(bmp({9, 9}, 24, 0, {}, {})) ==
        "cannot decode the BMP image: the file is cut short");
  CHECK(refusal(pcx(8, 1, {0xC4, 0})) ==
        "cannot decode the PCX image: it has no palette at its end");
  CHECK(refusal({0xFF, 0xD8, 0xFF, 0xE0}) ==
        "cannot decode the JPEG image: premature end of JPEG file");
  CHECK(test::failure_of([] { decode(bmp({65535, 65535}, 8, 1, {}, {0, 1}), {}); }).id == "limit");
}

}  // namespace edkit::image
