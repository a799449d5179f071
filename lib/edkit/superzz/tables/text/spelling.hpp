#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "edkit/superzz/tables/instruction.hpp"
#include "edkit/superzz/tables/outline/root.hpp"
#include "edkit/superzz/world/elements.hpp"

/// Cells put back into the words of a source. Where `elements` is null, an element is a number.
namespace edkit::tables {

/// A string literal that assembles to these bytes, in plain ASCII.
std::string spell_string(std::string_view text);
/// `'G'` for a printable character, and otherwise a number.
std::string spell_character(Cell cell);
/// `$0A7F`.
std::string spell_hex(std::uint32_t value);
/// `_DOOR`, or `5`.
std::string spell_element(std::uint8_t kind, const world::Elements* elements);

/// The statement for one instruction, with addresses as numbers: `ED 'G',"Gem",_GEM,$0000`.
/// A `target` stands in for the kind of a menu item.
std::string spell(const Instruction& instruction, const Tables& tables,
                  const world::Elements* elements, std::string_view target = {});
/// The statement for a root cell: `ED1 64,80`.
std::string spell(const Root& root, const Tables& tables, const world::Elements* elements);

}  // namespace edkit::tables
