#include "edkit/image/decode.hpp"

#include <string_view>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/base/vectorized.hpp"
#include "edkit/image/aseprite/painter.hpp"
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

/// The name of a format that Tiled may read and edkit does not, or else nothing.
std::string_view unread_format(std::string_view contents, std::string_view file) {
  using namespace std::string_view_literals;
  if (contents.starts_with("II*\0"sv) || contents.starts_with("MM\0*"sv)) return "TIFF";
  if (contents.starts_with("8BPS")) return "Photoshop";
  if (contents.substr(0, 4096).find("<svg") != std::string_view::npos) return "SVG";
  // A TGA file need not have a signature, and a compressed SVG file has gzip's.
  const std::string name = to_lower(file);
  if (name.ends_with(".tga") || contents.ends_with("TRUEVISION-XFILE.\0"sv)) return "TGA";
  if (name.ends_with(".svgz")) return "SVG";
  const bool is_netpbm = contents.size() > 2 && contents[0] == 'P' && contents[1] >= '1' &&
                         contents[1] <= '6' && contents[2] <= ' ';
  return is_netpbm ? "PPM" : "";
}

Codec codec_for(ByteView bytes, const Location& where) {
  const std::string_view start = text_of(bytes);
  // It starts with its length, which may look like any other signature.
  if (aseprite::starts_a_sprite(start)) return {aseprite::sheet_size, aseprite::decode_sheet};
  if (start.starts_with("\x89PNG")) {
    return {codecs::png_size, codecs::decode_png, codecs::open_png_rows};
  }
  if (start.starts_with("\xFF\xD8\xFF")) return {codecs::jpeg_size, codecs::decode_jpeg};
  if (start.starts_with("GIF8")) return {codecs::gif_size, codecs::decode_gif};
  if (start.starts_with("RIFF") && start.find("WEBP") == 8) {
    return {codecs::webp_size, codecs::decode_webp};
  }
  if (start.starts_with("BM")) return {codecs::bmp_size, codecs::decode_bmp};
  if (is_pcx(bytes)) return {codecs::pcx_size, codecs::decode_pcx};
  if (const std::string_view format = unread_format(start, where.file); !format.empty()) {
    throw InputError(where, "bad-image", "{} images are not read; save this one as PNG", format);
  }
  throw InputError(where, "bad-image", "{} a PNG, JPEG, GIF, WebP, BMP or PCX image",
                   bytes.empty() ? "the file is empty, not" : "this is not");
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

bool has_image_ending(const Path& path) {
  return std::ranges::any_of(
      std::array{".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".pcx", ".ase", ".aseprite"},
      [&](const char* ending) { return path.ends_with(ending); });
}

Size read_image_size(Files& files, const Path& path, const Location& asked_by) {
  const Bytes bytes = files.read(path, asked_by);
  return codecs::noting_reference(
      asked_by, [&] { return codecs::size_of(bytes, Location::in_file(files.name_of(path))); });
}

}  // namespace edkit::image
