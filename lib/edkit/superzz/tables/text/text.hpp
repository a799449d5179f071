#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/source.hpp"
#include "edkit/superzz/assembler/assembler.hpp"
#include "edkit/superzz/tables/instruction.hpp"
#include "edkit/superzz/tables/outline/step.hpp"
#include "edkit/superzz/world/elements.hpp"
#include "edkit/superzz/world/lumps.hpp"

/// Cells as text: `spell` gives the words of a source, and `describe` says on one line what the
/// cells mean. Where `elements` is null, an element is a number.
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

/// "number item: bits 0-3 of the parameter; 1 to 12". Every flag and `which` is spelled out.
std::string describe(const Step& step, const world::Elements* elements);
/// The string of a calculation or a colon command in words, with a line for each of its parts.
/// Empty for any other step, and for a command that the editor refuses.
std::string explain_string(const Step& step, std::string_view text);

/// "yellow on blue".
std::string describe_color(unsigned color);

/// "DOOR", or "element 9" for one with no name.
std::string describe_element(unsigned kind, const world::Elements* elements);

/// "the menu of F3".
std::string describe(const Root& root, const world::Elements* elements);

/// Every line of `source` beside its address and cells, and under each editor line what it means.
/// The assembly must have recorded all lines. `elements` may be null.
std::string make_listing(const Source& source, const assembler::Assembly& assembly,
                         const world::Elements* elements);

/// The editor tables of `file` as a commented source that needs no world. Warns if no source can
/// give exactly these tables, as when a string is stored twice. Comments name the elements after
/// `elements` or, if `elements` is null, after the file's own elements.
std::string disassemble(const world::LumpFile& file, const world::Elements* elements,
                        Diagnostics& diagnostics);

}  // namespace edkit::tables
