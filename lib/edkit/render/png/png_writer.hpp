#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "edkit/base/disk.hpp"
#include "edkit/render/png/pixel_format.hpp"

namespace edkit::render {

/// Some scanlines as DEFLATE blocks that refer to nothing before them and end on a whole byte.
struct Band {
  ByteView blocks;
  /// The Adler-32 and the size of the scanlines.
  std::uint32_t checksum = 1;
  std::uint64_t raw_size = 0;
  /// Only the last band of a picture has a final block.
  bool is_last = false;
};

/// Writes the chunks of a PNG file, and leaves the output open.
class PngWriter {
 public:
  PngWriter(Size size, const PixelFormat& format, Output& output);

  /// Makes the file an animated PNG, which plays for ever if `loops` is set, and otherwise once.
  void start_animation(std::size_t frames, bool loops);
  /// The bands that follow replace the pixels of `window`, which is the whole picture in the first
  /// frame.
  void start_frame(Rect window, std::uint64_t milliseconds);

  /// Takes the bands from the top down.
  void write(const Band& band);
  void finish();

 private:
  void write_chunk(std::string_view type, std::initializer_list<ByteView> parts);

  Output* output_;
  /// Small chunks wait here, to be written together.
  Bytes pending_;
  bool is_first_band_ = true;
  std::uint32_t checksum_ = 1;
  /// The number of the next chunk of an animation.
  std::size_t sequence_ = 0;
};

}  // namespace edkit::render
