#include "edkit/superzz/tables/tables.hpp"

#include <algorithm>
#include <utility>

#include "edkit/superzz/tables/instruction.hpp"

namespace edkit::tables {

Tables::Tables(world::Image image)
    : used_end_(std::max(code_start, static_cast<Address>(image.used_end()))),
      cells_(std::move(image.cells)),
      strings_(std::move(image.strings)) {
  // An instruction that starts in the last cell still has all its operands.
  cells_.resize(memory_size + longest_instruction);
}

std::span<const Cell> Tables::cells(Address first, std::size_t count) const {
  return std::span{cells_}.subspan(std::min(first, memory_size), count);
}

std::optional<std::string_view> Tables::text(Cell number) const {
  if (number >= strings_.size()) return std::nullopt;
  return strings_[number];
}

std::optional<Cell> Tables::default_of(std::uint8_t kind) const {
  const Address start = element_root(kind);
  // Here the editor compares the whole cell, not just its low byte.
  if (start < first_editor_root || (*this)[start] != type_of(Op::default_value).opcode) {
    return std::nullopt;
  }
  return (*this)[start + 1];
}

}  // namespace edkit::tables
