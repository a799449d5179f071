#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "edkit/base/disk.hpp"
#include "edkit/image/image.hpp"

namespace edkit::image {

/// Some scanlines as DEFLATE blocks that refer to nothing before them and end on a whole byte.
struct Band {
  ByteView blocks;
  /// The Adler-32 and the size of the scanlines.
  std::uint32_t checksum = 1;
  std::uint64_t raw_size = 0;
  /// Only the last band of a picture has a final block.
  bool is_last = false;
};

/// How a PNG file stores a pixel.
struct PngFormat {
  static constexpr std::uint8_t color = 2;
  static constexpr std::uint8_t indexed = 3;
  static constexpr std::uint8_t alpha = 4;

  std::uint8_t bit_depth = 8;
  /// `indexed`, or any of `color` and `alpha`.
  std::uint8_t color_type = 0;

  /// A pixel of 1 byte is an index, of 3 bytes RGB, and of 4 bytes RGBA.
  static PngFormat of(std::size_t pixel_size);
};

/// Writes the chunks of a PNG file, and leaves the output open.
class PngWriter {
 public:
  PngWriter(Size size, PngFormat format, std::span<const Rgba> palette, Output& output);

  /// Makes the file an animated PNG, which plays for ever if `loops` is set, and otherwise once.
  void start_animation(std::size_t frames, bool loops);
  /// The bands that follow replace the pixels of `window`, which is the whole picture in the first
  /// frame. With `blends`, the bands are blended over those pixels instead.
  void start_frame(Rect window, std::uint64_t milliseconds, bool blends);

  /// Takes the bands from the top down.
  void write(const Band& band);
  /// The chunk's data is the parts, joined.
  void write_chunk(std::string_view type, std::initializer_list<ByteView> parts);
  void finish();
  /// The bytes of the chunks so far.
  std::uint64_t size() const { return size_; }

 private:
  Output* output_;
  /// Small chunks wait here, to be written together.
  Bytes pending_;
  std::uint64_t size_ = 0;
  bool is_first_band_ = true;
  std::uint32_t checksum_ = 1;
  /// The number of the next chunk of an animation.
  std::size_t sequence_ = 0;
};

struct MemoryOutput final : Output {
  void write(ByteView more) override { append(bytes, more); }
  void close() override {}

  Bytes bytes;
};

/// An RGBA PNG of an image that is not empty. `render::encode_png` makes a smaller file, in a pixel
/// format of its own choice.
Bytes encode_png(const Image& image);
/// Each pixel is an index of `palette`, which is written unchanged, or with no palette an `Rgba`.
Bytes encode_png(Size size, ByteView pixels, std::span<const Rgba> palette);
/// For an image that is downloaded often: about as small as an optimiser makes it, and slow.
Bytes encode_small_png(const Image& image);

}  // namespace edkit::image
