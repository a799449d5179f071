#include <webp/decode.h>

#include "edkit/image/codecs.hpp"
#include "edkit/image/decode.hpp"

namespace edkit::image::codecs {

Size webp_size(ByteView bytes, const Location& where) {
  WebPBitstreamFeatures features{};
  const VP8StatusCode status = WebPGetFeatures(bytes.data(), bytes.size(), &features);
  if (status != VP8_STATUS_OK) {
    throw damaged(where, "WebP",
                  status == VP8_STATUS_NOT_ENOUGH_DATA ? cut_short : "its header is damaged");
  }
  if (features.has_animation != 0) {
    throw damaged(where, "WebP", "it is animated; save it as a still picture");
  }
  return check_size(static_cast<std::uint64_t>(features.width),
                    static_cast<std::uint64_t>(features.height), where);
}

Image decode_webp(ByteView bytes, const Location& where) {
  Image image{webp_size(bytes, where)};
  const std::span<Rgba> pixels = image.pixels();
  if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), reinterpret_cast<std::uint8_t*>(pixels.data()),
                         pixels.size_bytes(), image.width() * int{sizeof(Rgba)}) == nullptr) {
    throw damaged(where, "WebP", "the file is damaged or cut short");
  }
  clear_invisible(pixels);
  return image;
}

}  // namespace edkit::image::codecs
