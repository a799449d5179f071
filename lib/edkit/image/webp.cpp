#include <webp/decode.h>

#include "edkit/image/codecs.hpp"

namespace edkit::image::codecs {
namespace {

class WebpReader final : public Decoder {
 public:
  WebpReader(ByteView bytes, const Location& where) : Decoder("WebP", where), bytes_(bytes) {
    WebPBitstreamFeatures features{};
    const VP8StatusCode status = WebPGetFeatures(bytes_.data(), bytes_.size(), &features);
    if (status == VP8_STATUS_NOT_ENOUGH_DATA) fail(cut_short);
    if (status != VP8_STATUS_OK) fail("its header is damaged");
    if (features.has_animation != 0) fail("it is animated; save it as a still picture");
    set_size(checked_size(features.width, features.height));
  }

  Image read(Values /*values*/) override {
    Image image{size()};
    const std::span<Rgba> pixels = image.pixels();
    if (WebPDecodeRGBAInto(bytes_.data(), bytes_.size(),
                           reinterpret_cast<std::uint8_t*>(pixels.data()), pixels.size_bytes(),
                           image.width() * int{sizeof(Rgba)}) == nullptr) {
      fail("the file is damaged or cut short");
    }
    clear_invisible(pixels);
    return image;
  }

 private:
  ByteView bytes_;
};

}  // namespace

std::unique_ptr<Decoder> open_webp(ByteView bytes, const Location& where) {
  return std::make_unique<WebpReader>(bytes, where);
}

}  // namespace edkit::image::codecs
