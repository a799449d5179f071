#include "edkit/superzz/world/elements.hpp"

#include <bit>

#include "edkit/base/text.hpp"

namespace edkit::world {
namespace {

/// The byte that starts each record.
namespace record {
using NameLength = BitField<0, 4, std::uint8_t>;
using HasEvents = BitField<4, 1, std::uint8_t>;
using HasAttributes = BitField<5, 1, std::uint8_t>;
using HasMinor = BitField<6, 1, std::uint8_t>;
using HasMajor = BitField<7, 1, std::uint8_t>;
/// With no name, the record stands for this many further undefined elements.
using MoreUndefined = BitField<4, 4, std::uint8_t>;
}  // namespace record

/// A lump of this size or less is a placeholder that defines nothing.
constexpr std::size_t placeholder_size = 150;

Element read_element(ByteReader& reader, std::uint8_t flags, std::uint32_t previous_attributes) {
  const bool has_major = record::HasMajor::get(flags) != 0;
  const bool has_minor = record::HasMinor::get(flags) != 0;
  Element element;
  element.name = text_of(reader.take(record::NameLength::get(flags)));
  if (has_major) element.major_appearance = reader.u8();
  if (has_minor) element.minor_appearance = reader.u8();
  if (!has_major && !has_minor) element.major_appearance = 1;
  element.attributes = record::HasAttributes::get(flags) != 0 ? reader.u32() : previous_attributes;
  if (record::HasEvents::get(flags) != 0) {
    reader.take(2 * static_cast<std::size_t>(std::popcount(reader.u16())));
  }
  return element;
}

}  // namespace

std::optional<std::uint8_t> Elements::kind_named(std::string_view name) const {
  for (std::size_t kind = 0; kind < count && !name.empty(); ++kind) {
    if (equal_ignoring_case(by_kind[kind].name, name)) return static_cast<std::uint8_t>(kind);
  }
  return std::nullopt;
}

std::vector<std::string_view> Elements::names() const {
  std::vector<std::string_view> defined;
  for (const Element& element : by_kind) {
    if (!element.name.empty()) defined.emplace_back(element.name);
  }
  return defined;
}

Elements read_elements(const LumpFile& world) {
  ByteReader reader = world.require("ELEMENT").reader();
  Elements elements;
  if (reader.remaining() <= placeholder_size) return elements;

  for (std::uint8_t& character : elements.appearance_map) character = reader.u8();
  for (Animation& animation : elements.animations) {
    animation.mode = reader.u8();
    for (std::uint8_t& step : animation.steps) step = reader.u8();
  }
  for (std::size_t kind = 0; kind < Elements::count; ++kind) {
    const std::uint8_t flags = reader.u8();
    if (record::NameLength::get(flags) == 0) {
      kind += record::MoreUndefined::get(flags);
    } else {
      const std::uint32_t previous = kind > 0 ? elements.by_kind[kind - 1].attributes : 0;
      elements.by_kind[kind] = read_element(reader, flags, previous);
    }
  }
  return elements;
}

}  // namespace edkit::world
