#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/bit_field.hpp"
#include "edkit/superzz/world/lumps.hpp"

namespace edkit::world {

/// The fields of `Element::attributes` that the tools read.
namespace attribute {
using Class = BitField<0, 4, std::uint32_t>;
using OverColor = BitField<6, 1, std::uint32_t>;
using UnderColor = BitField<7, 1, std::uint32_t>;
using Floor = BitField<9, 1, std::uint32_t>;
using UnderBackground = BitField<10, 1, std::uint32_t>;
}  // namespace attribute

/// A kind of tile. An element with no name is undefined, and all its fields are zero.
struct Element {
  /// Without the underscore that a source puts before the name.
  std::string name;
  std::uint8_t major_appearance = 0;
  std::uint8_t minor_appearance = 0;
  std::uint32_t attributes = 0;
};

struct Animation {
  std::uint8_t mode = 0;
  std::array<std::uint8_t, 4> steps{};
};

/// The ELEMENT lump, less the events.
struct Elements {
  static constexpr std::size_t count = 256;

  std::array<std::uint8_t, 128> appearance_map{};
  std::array<Animation, 4> animations{};
  std::array<Element, count> by_kind{};

  const Element& operator[](std::uint8_t kind) const { return by_kind[kind]; }
  /// The first element of this name, in any letter case, as a colon command finds it.
  std::optional<std::uint8_t> kind_named(std::string_view name) const;
  /// The names of the defined elements.
  std::vector<std::string_view> names() const;
};

/// Throws an `InputError` if the lump is missing or cut short.
Elements read_elements(const LumpFile& world);

}  // namespace edkit::world
