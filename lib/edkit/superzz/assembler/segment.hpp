#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "edkit/base/text_index.hpp"
#include "edkit/superzz/world/image.hpp"

namespace edkit::assembler {

/// The game's or the editor's image while it is being written.
class Segment {
 public:
  explicit Segment(world::Cell origin) : position_(origin) { image_.end = origin; }

  /// Where the next cell goes. It counts on past the end of memory, where cells are dropped.
  std::uint32_t position() const { return position_; }
  /// The position as a label sees it, which is 0 just after the last cell.
  world::Cell address() const { return static_cast<world::Cell>(position_); }
  void move_to(std::uint32_t position) { position_ = position; }

  const world::Image& image() const { return image_; }

  /// Keeps the low 16 bits, and leaves the end mark alone.
  void store(std::uint32_t at, std::int32_t value) {
    if (at >= world::memory_cells) return;
    overwrote_ |= written_[at];
    written_[at] = true;
    image_.cells[at] = static_cast<world::Cell>(value);
  }

  /// Stores a cell and steps past it. Zeros at the end of a lump are left out.
  void emit(std::int32_t value) {
    store(position_++, value);
    if (static_cast<world::Cell>(value) != 0) raise_end(address());
  }

  void raise_end(std::size_t end) { image_.end = std::max(image_.end, end); }

  /// Whether a cell was stored for a second time since the last call.
  bool take_overwrote() { return std::exchange(overwrote_, false); }

  /// Equal strings share a number.
  std::int32_t string_number(std::string_view text) {
    if (text.empty()) return 0;
    world::Strings& strings = image_.strings;
    const std::uint32_t number =
        index_.find_or_add(text, strings.size(), [&](std::uint32_t n) { return strings[n]; });
    if (number == strings.size()) strings.add(text);
    return static_cast<std::int32_t>(number);
  }

  /// `store` leaves the end mark alone, so it is raised here to cover every cell that is not zero.
  world::Image finish() && {
    raise_end(image_.used_end());
    return std::move(image_);
  }

 private:
  world::Image image_;
  std::uint32_t position_;
  TextIndex index_;
  std::bitset<world::memory_cells> written_;
  bool overwrote_ = false;
};

}  // namespace edkit::assembler
