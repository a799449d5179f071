#include <png.h>

#include <algorithm>
#include <new>

#include "edkit/image/codecs.hpp"
#include "edkit/image/decode.hpp"
#include "edkit/image/escape.hpp"

namespace edkit::image::codecs {
namespace {

class PngReader {
 public:
  PngReader(ByteView bytes, const Location& where)
      : rest_(bytes),
        where_(&where),
        escape_("PNG", where),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &escape_, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Size read_header() {
    if (info_ == nullptr) throw std::bad_alloc{};
    escape_.guard([&] {
      png_set_read_fn(png_, &rest_, on_read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      // Colour profiles and texts are never used, so they are not inflated either.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      // Each chunk's CRC already covers the same data.
      png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
      png_read_info(png_, info_);
    });
    return check_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_), *where_);
  }

  Image read() {
    Image image{read_header()};
    if (png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE) {
      read_indexed(image);
    } else {
      read_direct(image);
    }
    return image;
  }

 private:
  static void on_error(png_structp png, const char* message) {
    static_cast<Escape*>(png_get_error_ptr(png))->leave(message);
  }

  static void on_warning(png_structp /*png*/, const char* /*message*/) {}

  static void on_read(png_structp png, png_bytep into, std::size_t count) {
    auto& rest = *static_cast<ByteView*>(png_get_io_ptr(png));
    if (count > rest.size()) static_cast<Escape*>(png_get_error_ptr(png))->leave(cut_short);
    std::copy_n(rest.begin(), count, into);
    rest = rest.subspan(count);
  }

  /// Each row of the file lands at the start of the image's row.
  void read_rows(Image& image) {
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < image.height(); ++y) {
        png_read_row(png_, reinterpret_cast<png_bytep>(image.row(y).data()), nullptr);
      }
    }
  }

  Palette palette() const {
    png_colorp colors = nullptr;
    int color_count = 0;
    png_get_PLTE(png_, info_, &colors, &color_count);
    png_bytep alphas = nullptr;
    int alpha_count = 0;
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);

    Palette palette = black_palette();
    for (int i = 0; i < color_count; ++i) {
      palette[static_cast<std::size_t>(i)] = {colors[i].red, colors[i].green, colors[i].blue,
                                              i < alpha_count ? alphas[i] : png_byte{255}};
    }
    clear_invisible(palette);
    return palette;
  }

  /// Looking whole pixels up is several times as fast as libpng's own expansion.
  void read_indexed(Image& image) {
    escape_.guard([&] {
      png_set_packing(png_);
      png_set_check_for_invalid_index(png_, 0);
      read_rows(image);
    });
    const Palette colors = palette();
    for (int y = 0; y < image.height(); ++y) {
      const std::span<Rgba> row = image.row(y);
      const auto* indices = reinterpret_cast<const std::uint8_t*>(row.data());
      // From the right, so that no index is overwritten before it is used.
      for (std::size_t x = row.size(); x-- > 0;) row[x] = colors[indices[x]];
    }
  }

  void read_direct(Image& image) {
    const bool has_alpha = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                           png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
    escape_.guard([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
      read_rows(image);
    });
    if (has_alpha) clear_invisible(image.pixels());
  }

  ByteView rest_;
  const Location* where_;
  Escape escape_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Size png_size(ByteView bytes, const Location& where) {
  return PngReader{bytes, where}.read_header();
}

Image decode_png(ByteView bytes, const Location& where) {
  return PngReader{bytes, where}.read();
}

}  // namespace edkit::image::codecs
