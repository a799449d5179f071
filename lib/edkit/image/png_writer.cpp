#include "edkit/image/png_writer.hpp"

#include <png.h>

#include "edkit/base/diagnostics.hpp"

namespace edkit::image {
namespace {

/// With no palette, the pixels are `Rgba`.
Bytes write_png(Size size, const void* pixels, std::span<const Rgba> palette) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(size.width);
  png.height = static_cast<png_uint_32>(size.height);
  png.format = palette.empty() ? PNG_FORMAT_RGBA : PNG_FORMAT_RGBA_COLORMAP;
  png.colormap_entries = static_cast<png_uint_32>(palette.size());

  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
  Bytes bytes(length);
  if (png_image_write_to_memory(&png, bytes.data(), &length, 0, pixels, 0, palette.data()) == 0) {
    throw SystemError({}, "cannot-write", "cannot encode a PNG of {} x {}: {}", size.width,
                      size.height, png.message);
  }
  bytes.resize(length);
  bytes.shrink_to_fit();
  return bytes;
}

}  // namespace

Bytes encode_png(const Image& image) {
  return write_png(image.size(), image.pixels().data(), {});
}

Bytes encode_png(Size size, ByteView pixels, std::span<const Rgba> palette) {
  return write_png(size, pixels.data(), palette);
}

}  // namespace edkit::image
