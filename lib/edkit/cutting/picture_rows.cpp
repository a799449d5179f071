#include "edkit/cutting/picture_rows.hpp"

#include <algorithm>
#include <cstring>

#include "edkit/image/decode.hpp"

namespace edkit::cutting {

bool agree(const image::Palette& a, const image::Palette& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  return !a.empty() && !b.empty() && (in_a == a.end() || in_b == b.end());
}

PictureRows::PictureRows(Files& files, const Path& path, image::Palette& palette)
    : file_(files.read(path)),
      where_(Location::in_file(files.name_of(path))),
      palette_(&palette),
      size_(image::codecs::size_of(file_, where_)),
      keeps_indices_(agree(palette, image::palette_of(file_, where_))),
      decoder_(image::codecs::open_rows(file_, where_)) {
  if (decoder_) {
    stored_row_.resize(decoder_->row_size());
  } else if (keeps_indices_) {
    indices_ = image::decode_indices(file_, where_);
  } else {
    colors_ = image::decode(file_, where_);
  }
  if (!keeps_indices_) color_row_.resize(static_cast<std::size_t>(size_.width));
}

void PictureRows::read_colors(std::span<image::Rgba> row) {
  if (decoder_) {
    decoder_->read_row(stored_row_);
    decoder_->convert(stored_row_, 0, row);
  } else {
    std::ranges::copy(colors_.row(y_), row.begin());
  }
}

std::uint8_t PictureRows::index_of(image::Rgba color, int x) {
  const auto [known, is_new] = known_colors_.try_emplace(image::word_of(color));
  if (!is_new) return known->second;
  const auto looks_alike = [&](image::Rgba entry) {
    return entry == color || (entry.a == 0 && color.a == 0);
  };
  const auto index =
      static_cast<std::size_t>(std::ranges::find_if(*palette_, looks_alike) - palette_->begin());
  if (index > UINT8_MAX) {
    throw InputError(where_, "palette-full",
                     "the colour {:02x}{:02x}{:02x}{:02x} at {}, {} is not in the palette of the "
                     "base sheet, which is full",
                     color.r, color.g, color.b, color.a, x, y_);
  }
  if (index == palette_->size()) palette_->push_back(color);
  known->second = static_cast<std::uint8_t>(index);
  return known->second;
}

void PictureRows::read(std::span<std::uint8_t> row) {
  if (keeps_indices_ && decoder_) {
    decoder_->read_row(row);  // an indexed PNG's rows have a byte for each pixel
  } else if (keeps_indices_) {
    std::copy_n(&indices_[image::Size{size_.width, y_}.area()], row.size(), row.begin());
  } else if (read_colors(color_row_); palette_->empty()) {
    std::memcpy(row.data(), color_row_.data(), row.size());
  } else {
    for (std::size_t x = 0; x < row.size(); ++x) {
      const bool repeats = x > 0 && color_row_[x] == color_row_[x - 1];
      row[x] = repeats ? row[x - 1] : index_of(color_row_[x], static_cast<int>(x));
    }
  }
  ++y_;
}

}  // namespace edkit::cutting
