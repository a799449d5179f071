#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "edkit/superzz/tables/fields.hpp"

namespace edkit::tables {

/// The value that holds the field of a `which` operand. `Which::minor` selects among the Misc
/// values (1 to 3), the exits (8 to 11) and the registers (0 to 7).
enum class Target : std::uint8_t {
  parameter,
  // Of the selected stat.
  speed,
  misc,
  // Of the current XY record.
  delay,
  instruction_pointer,
  record_flags,
  // Of the board.
  board_flags,
  user_data,
  screen,
  exit,
  // Of the saved overlay tile.
  overlay_kind,
  overlay_color,
  overlay_parameter,
  overlay_stat,
  in_register,
  invalid,
};

/// What a target belongs to.
enum class Owner : std::uint8_t { run, stat, record, board, overlay_tile, registers, nobody };

/// A `which` operand: some bits of a target.
class Which {
 public:
  using Shift = BitField<0, 4>;
  using WidthLessOne = BitField<4, 4>;
  using Minor = BitField<8, 4>;
  using Major = BitField<12, 3>;
  using Inverse = Bit<15>;

  constexpr explicit Which(Cell cell) : cell_(cell) {}

  constexpr Cell cell() const { return cell_; }
  constexpr unsigned shift() const { return Shift::get(cell_); }
  constexpr unsigned width() const { return WidthLessOne::get(cell_) + 1; }
  constexpr unsigned minor() const { return Minor::get(cell_); }
  constexpr unsigned major() const { return Major::get(cell_); }
  constexpr bool inverse() const { return Inverse::in(cell_); }
  /// The same operand with a width of 1 to 16 bits.
  constexpr Which with_width(unsigned width) const {
    return Which{*WidthLessOne::with(cell_, width - 1)};
  }

  /// The largest value that the field holds.
  constexpr std::uint32_t max() const { return (1U << width()) - 1; }
  /// The field's bits in its target.
  constexpr std::uint32_t bits() const { return max() << shift(); }

  /// The field's value when the target holds `storage`.
  constexpr std::uint32_t read(std::uint32_t storage) const {
    return ((inverse() ? ~storage : storage) >> shift()) & max();
  }
  /// The target's new value when a form sets the field to `value`.
  constexpr std::uint32_t stored(std::uint32_t storage, std::uint32_t value) const {
    return (((inverse() ? ~value : value) & max()) << shift()) | (storage & 0xFFFF & ~bits());
  }

  Target target() const;
  Owner owner() const;
  /// The bits of the target that a form can rely on.
  std::uint32_t storage_bits() const;
  /// Whether a form can store to the target, and whether `ED5` can.
  bool form_can_store() const { return owner() != Owner::overlay_tile; }
  bool transfer_can_store() const { return owner() != Owner::registers && !inverse(); }
  /// Equal for two operands with one target.
  unsigned target_id() const;
  /// "the parameter", "Misc2", "register C".
  std::string target_name() const;
  /// "bits 4-7 of the parameter", "Misc1, inverted".
  std::string describe() const;

  constexpr bool operator==(const Which&) const = default;

 private:
  Cell cell_;
};

/// "bit 3", "bits 0-2 and 7". The mask is not zero.
std::string describe_bits(std::uint32_t mask);

/// The `bits` of `ED '/'` have a bit for each value from 0 to 15. Bit 15 also covers higher values.
constexpr std::uint32_t last_tested_value = 15;

/// `bits`, without the bits for values that the field cannot hold.
constexpr Cell possible_values(Which field, Cell bits = 0xFFFF) {
  return static_cast<Cell>(bits & ((2U << std::min(field.max(), last_tested_value)) - 1));
}

/// Whether an `ED '/'` with these `bits` shows its rows when its field holds `value`.
constexpr bool condition_passes(Cell bits, std::uint32_t value) {
  return ((bits >> std::min(value, last_tested_value)) & 1) != 0;
}

}  // namespace edkit::tables
