#include "edkit/image/png_writer.hpp"

#include <png.h>

#include "edkit/base/diagnostics.hpp"

namespace edkit::image {

Bytes encode_png(const Image& image) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.width());
  png.height = static_cast<png_uint_32>(image.height());
  png.format = PNG_FORMAT_RGBA;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  Bytes bytes(size);
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels().data(), 0, nullptr) ==
      0) {
    throw SystemError({}, "cannot-write", "cannot encode a PNG of {} x {}: {}", image.width(),
                      image.height(), png.message);
  }
  bytes.resize(size);
  bytes.shrink_to_fit();
  return bytes;
}

}  // namespace edkit::image
