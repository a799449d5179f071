#include <array>
#include <cstdio>

// It needs FILE and size_t declared first.
#include <jpeglib.h>
// It needs jpeglib.h first.
#include <jerror.h>

#include "edkit/image/codecs.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/image/escape.hpp"

namespace edkit::image::codecs {
namespace {

class JpegReader {
 public:
  JpegReader(ByteView bytes, const Location& where)
      : bytes_(bytes), where_(&where), escape_("JPEG", where) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = &escape_;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  Size read_header() {
    escape_.guard([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_mem_src(&jpeg_, bytes_.data(), static_cast<unsigned>(bytes_.size()));
      jpeg_read_header(&jpeg_, TRUE);
    });
    return check_size(jpeg_.image_width, jpeg_.image_height, *where_);
  }

  Image read() {
    Image image{read_header()};
    if (jpeg_.out_color_space == JCS_CMYK) {
      throw damaged(*where_, "JPEG", "its colours are CMYK; save it as RGB");
    }
    jpeg_.out_color_space = JCS_EXT_RGBA;
    escape_.guard([&] {
      jpeg_start_decompress(&jpeg_);
      for (int y = 0; y < image.height(); ++y) {
        auto* row = reinterpret_cast<JSAMPROW>(image.row(y).data());
        jpeg_read_scanlines(&jpeg_, &row, 1);
      }
    });
    return image;
  }

 private:
  static void on_error(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    static_cast<Escape*>(jpeg->client_data)->leave(message.data());
  }

  /// After most of its warnings libjpeg makes up the rest of the picture.
  static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) on_error(jpeg);
  }

  ByteView bytes_;
  const Location* where_;
  Escape escape_;
  jpeg_error_mgr errors_{};
  jpeg_decompress_struct jpeg_{};
};

}  // namespace

Size jpeg_size(ByteView bytes, const Location& where) {
  return JpegReader{bytes, where}.read_header();
}

Image decode_jpeg(ByteView bytes, const Location& where) {
  return JpegReader{bytes, where}.read();
}

}  // namespace edkit::image::codecs
