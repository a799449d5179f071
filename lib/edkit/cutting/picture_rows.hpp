#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "edkit/base/files.hpp"
#include "edkit/image/codecs.hpp"

namespace edkit::cutting {

/// Whether an index means the same colour in both, as far as both go.
bool agree(const image::Palette& a, const image::Palette& b);

/// Hands out the rows of an image file from the top, in the form of a sheet's pixels. A PNG is
/// never held whole. A fault in the file is an `InputError`.
class PictureRows {
 public:
  /// If `palette` is empty, a pixel is an `Rgba`, and otherwise an index. A picture with another
  /// palette, or with none, adds the colours that `palette` lacks.
  PictureRows(Files& files, const Path& path, image::Palette& palette);
  PictureRows(const PictureRows&) = delete;
  PictureRows& operator=(const PictureRows&) = delete;
  ~PictureRows() = default;

  image::Size size() const { return size_; }
  const Location& where() const { return where_; }

  void read(std::span<std::uint8_t> row);

 private:
  void read_colors(std::span<image::Rgba> row);
  std::uint8_t index_of(image::Rgba color, int x);

  Bytes file_;
  Location where_;
  image::Palette* palette_;
  image::Size size_;
  bool keeps_indices_ = false;
  int y_ = 0;

  std::unique_ptr<image::codecs::RowDecoder> decoder_;
  Bytes stored_row_;
  // Without a decoder, one of these is the whole picture.
  Bytes indices_;
  image::Image colors_;

  std::vector<image::Rgba> color_row_;
  std::unordered_map<std::uint32_t, std::uint8_t> known_colors_;
};

}  // namespace edkit::cutting
