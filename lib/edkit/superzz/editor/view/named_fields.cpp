#include "edkit/superzz/editor/view/named_fields.hpp"

#include <array>
#include <limits>
#include <type_traits>
#include <utility>

#include "edkit/base/text.hpp"

namespace edkit::editor {
namespace {

/// Follows a path of members and indices from an owner, const or not, to an integer.
constexpr auto& reach(auto& from, auto step, auto... rest) {
  if constexpr (sizeof...(rest) > 0) {
    return reach(from.*step, rest...);
  } else if constexpr (std::is_member_pointer_v<decltype(step)>) {
    return from.*step;
  } else {
    return from[static_cast<std::size_t>(step)];
  }
}

template <class Owner, auto... Path>
constexpr Field<Owner> member(std::string_view name, Notation notation = Notation::decimal) {
  using Value = std::remove_reference_t<decltype(reach(std::declval<Owner&>(), Path...))>;
  return {
      name,
      std::is_same_v<Value, bool> ? Notation::flag : notation,
      std::numeric_limits<Value>::min(),
      std::numeric_limits<Value>::max(),
      [](const Owner& owner) -> std::int64_t { return reach(owner, Path...); },
      [](Owner& owner, std::int64_t value) { reach(owner, Path...) = static_cast<Value>(value); }};
}

template <class Bits>
constexpr Field<XyRecord> record_bits(std::string_view name) {
  return {name,
          Bits::max == 1 ? Notation::flag : Notation::decimal,
          0,
          Bits::max,
          [](const XyRecord& record) -> std::int64_t { return Bits::get(record.flags); },
          [](XyRecord& record, std::int64_t value) {
            record.flags = *Bits::with(record.flags, static_cast<unsigned>(value));
          }};
}

}  // namespace

template <>
std::span<const Field<Tile>> fields_of() {
  static constexpr std::array fields{
      member<Tile, &Tile::kind>("kind", Notation::element),
      member<Tile, &Tile::color>("color", Notation::hexadecimal),
      member<Tile, &Tile::parameter>("param", Notation::hexadecimal),
      member<Tile, &Tile::stat>("stat"),
  };
  return fields;
}

template <>
std::span<const Field<Stat>> fields_of() {
  static constexpr std::array fields{
      member<Stat, &Stat::speed>("speed"),
      member<Stat, &Stat::misc, 0>("misc1"),
      member<Stat, &Stat::misc, 1>("misc2"),
      member<Stat, &Stat::misc, 2>("misc3"),
  };
  return fields;
}

template <>
std::span<const Field<XyRecord>> fields_of() {
  static constexpr std::array fields{
      member<XyRecord, &XyRecord::delay>("delay"), member<XyRecord, &XyRecord::pointer>("pointer"),
      record_bits<XyRecord::Facing>("facing"),     record_bits<XyRecord::Walking>("walking"),
      record_bits<XyRecord::Disabled>("disabled"), record_bits<XyRecord::User>("user"),
      record_bits<XyRecord::Lock>("lock"),
  };
  return fields;
}

template <>
std::span<const Field<Board>> fields_of() {
  static constexpr std::array fields{
      member<Board, &Board::flags>("flags", Notation::hexadecimal),
      member<Board, &Board::user_data>("user_data"),
      member<Board, &Board::screen>("screen"),
      member<Board, &Board::exits, 0>("east"),
      member<Board, &Board::exits, 1>("north"),
      member<Board, &Board::exits, 2>("west"),
      member<Board, &Board::exits, 3>("south"),
  };
  return fields;
}

template <>
std::span<const Field<Registers>> fields_of() {
  static constexpr std::array fields{
      member<Registers, 0>("A"), member<Registers, 1>("B"), member<Registers, 2>("C"),
      member<Registers, 3>("D"), member<Registers, 4>("E"), member<Registers, 5>("F"),
      member<Registers, 6>("G"), member<Registers, 7>("H"),
  };
  return fields;
}

template <>
std::span<const Field<Settings>> fields_of() {
  static constexpr std::array fields{
      member<Settings, &Settings::default_colors>("default_colors"),
      member<Settings, &Settings::overwrite_stats>("overwrite_stats"),
      member<Settings, &Settings::editor_auto>("editor_auto"),
      member<Settings, &Settings::editor_custom_labels>("editor_custom_labels"),
  };
  return fields;
}

template <>
std::span<const Field<Run>> fields_of() {
  static constexpr std::array fields{
      member<Run, &Run::parameter>("param", Notation::hexadecimal),
      member<Run, &Run::stat>("stat"),
  };
  return fields;
}

std::string spell(std::int64_t value, Notation notation, const Game& game) {
  if (notation == Notation::flag) return value != 0 ? "true" : "false";
  if (notation == Notation::hexadecimal && value >= 0) return fmt::format("0x{:02X}", value);
  if (notation == Notation::element) {
    const std::string& name = game.elements()[low_byte(value)].name;
    if (!name.empty()) return fmt::format("{} ({})", printable(name), value);
  }
  return fmt::format("{}", value);
}

std::string_view name_of(Layer layer) {
  constexpr std::array<std::string_view, 4> names{"none", "under", "main", "overlay"};
  return names[static_cast<std::size_t>(layer)];
}

}  // namespace edkit::editor
