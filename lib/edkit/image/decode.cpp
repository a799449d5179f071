#include "edkit/image/decode.hpp"

#include <string_view>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/vectorized.hpp"
#include "edkit/image/codecs.hpp"

namespace edkit::image {
namespace {

struct Codec {
  Size (*size)(ByteView, const Location&);
  Image (*decode)(ByteView, const Location&);
  std::unique_ptr<codecs::RowDecoder> (*open_rows)(ByteView, const Location&) = nullptr;
};

bool is_pcx(ByteView bytes) {
  constexpr std::uint8_t maker = 10;
  constexpr std::uint8_t last_version = 5;
  return bytes.size() > 2 && bytes[0] == maker && bytes[1] <= last_version && bytes[2] <= 1;
}

Codec codec_for(ByteView bytes, const Location& where) {
  const std::string_view start = text_of(bytes);
  if (start.starts_with("\x89PNG")) {
    return {codecs::png_size, codecs::decode_png, codecs::open_png_rows};
  }
  if (start.starts_with("\xFF\xD8\xFF")) return {codecs::jpeg_size, codecs::decode_jpeg};
  if (start.starts_with("BM")) return {codecs::bmp_size, codecs::decode_bmp};
  if (is_pcx(bytes)) return {codecs::pcx_size, codecs::decode_pcx};
  throw InputError(where, "bad-image", "{} a PNG, JPEG, BMP or PCX image",
                   bytes.empty() ? "the file is empty, not" : "this is not");
}

template <class Read>
auto with_image_file(Files& files, const Path& path, const Location& asked_by, Read read) {
  const Bytes bytes = files.read(path, asked_by);
  return codecs::noting_reference(
      asked_by, [&] { return read(bytes, Location::in_file(files.name_of(path))); });
}

}  // namespace

EDKIT_VECTORIZED void codecs::clear_invisible(std::span<Rgba> pixels) {
  for (Rgba& pixel : pixels) {
    const std::uint32_t word = word_of(pixel);
    set_word(pixel, (word & alpha_bits) == 0 ? 0 : word);
  }
}

Size codecs::size_of(ByteView bytes, const Location& where) {
  return codec_for(bytes, where).size(bytes, where);
}

std::unique_ptr<codecs::RowDecoder> codecs::open_rows(ByteView bytes, const Location& where) {
  const Codec codec = codec_for(bytes, where);
  return codec.open_rows != nullptr ? codec.open_rows(bytes, where) : nullptr;
}

Size check_size(std::uint64_t width, std::uint64_t height, const Location& where) {
  if (std::max(width, height) > limits::image_pixels || width * height > limits::image_pixels) {
    throw InputError(where, "limit", "an image of {} x {} is past the limit of {} pixels", width,
                     height, limits::image_pixels);
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

void check_total_size(std::uint64_t pixels, const Location& where) {
  if (pixels <= limits::map_image_pixels) return;
  throw InputError(where, "limit", "the images add up to more than the limit of {} pixels",
                   limits::map_image_pixels);
}

Image decode(ByteView bytes, const Location& where) {
  return codec_for(bytes, where).decode(bytes, where);
}

Image read_image(Files& files, const Path& path, const Location& asked_by) {
  return with_image_file(files, path, asked_by, decode);
}

Size read_image_size(Files& files, const Path& path, const Location& asked_by) {
  return with_image_file(files, path, asked_by, codecs::size_of);
}

}  // namespace edkit::image
