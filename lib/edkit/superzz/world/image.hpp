#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/superzz/world/lumps.hpp"

namespace edkit::world {

using Cell = std::uint16_t;

/// The size of the game's memory, and of the editor's.
constexpr std::size_t memory_cells = 0x10000;

/// The layout of the editor's memory.
constexpr Cell element_roots = 0x100;   // set by ED0
constexpr Cell numbered_roots = 0x200;  // set by ED1
constexpr Cell editor_code = 0x280;

/// Numbered strings, none of which holds a NUL. String 0 is always empty.
class Strings {
 public:
  /// Returns the new string's number.
  std::size_t add(std::string_view text);

  std::size_t size() const { return ends_.size(); }
  /// Empty if there is no such string.
  std::string_view operator[](std::size_t number) const;
  /// Strings 1 and up, each ended by a NUL: the contents of a TEXT or TEXT.ED lump.
  std::string_view packed() const { return packed_; }

 private:
  std::string packed_;
  std::vector<std::uint32_t> ends_{0};
};

/// A memory and the strings that its cells refer to: the game's or the editor's.
struct Image {
  /// Always `memory_cells` cells.
  std::vector<Cell> cells = std::vector<Cell>(memory_cells);
  /// How many cells the lump must cover. All later cells are zero.
  std::size_t end = 0;
  Strings strings;

  /// One past the last cell that is not zero.
  std::size_t used_end() const;
};

/// Appends MEMORY, TEXT if there are strings, and EVENT.
void append_program_lumps(Bytes& file, const Image& program, std::span<const Cell> events);
/// Appends MEMORY.ED and, if there are strings, TEXT.ED.
void append_editor_lumps(Bytes& file, const Image& editor);

/// Reads MEMORY.ED and TEXT.ED. `Image::end` is the lowest end that gives a lump of the same
/// length. Throws an `InputError` if MEMORY.ED is missing or either lump is malformed.
Image read_editor_image(const LumpFile& file);

}  // namespace edkit::world
