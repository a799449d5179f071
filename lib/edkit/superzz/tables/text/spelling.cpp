#include <fmt/core.h>

#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/tables/text/text.hpp"

namespace edkit::tables {
namespace {

bool is_plain_ascii(unsigned code) {
  return code >= ' ' && code <= '~';
}

std::string spell_text(Cell number, const Tables& tables) {
  const auto text = tables.text(number);
  return text && number != 0 ? spell_string(*text) : std::to_string(number);
}

/// The text of an `ED2` item, with the tilde back before its Alt key.
std::string spell_label(const Instruction& item, const Tables& tables) {
  const auto stored = tables.text(item[Operand::text]);
  if (!stored) return std::to_string(item[Operand::text]);
  std::string text{*stored};
  const std::size_t key = text.find(static_cast<char>(head::AltKey::get(item.head())));
  if (key != std::string::npos) text.insert(key, 1, '~');
  return spell_string(text);
}

std::string spell_operand(const Instruction& instruction, Operand operand, const Tables& tables,
                          const world::Elements* elements) {
  const Cell cell = instruction[operand];
  switch (operand) {
    case Operand::text:
      return instruction.type->is_form_item() ? spell_label(instruction, tables)
                                              : spell_text(cell, tables);
    case Operand::item_kind:
    case Operand::place_kind:
      return cell <= LowByte::max ? spell_element(static_cast<std::uint8_t>(cell), elements)
                                  : spell_hex(cell);
    case Operand::stat: return cell == from_saved_tile ? spell_hex(cell) : std::to_string(cell);
    case Operand::item_flag:
    case Operand::place_flag:
    case Operand::look:
    case Operand::default_value:
    case Operand::which:
    case Operand::bits: return spell_hex(cell);
    case Operand::overlay_kind:
    case Operand::color:
    case Operand::character: return fmt::format("${:02X}", cell);
    default: return std::to_string(cell);
  }
}

std::string spell_look_up(const Instruction& instruction) {
  std::vector<std::string> pairs;
  for (const Cell cell : instruction.pairs()) {
    pairs.push_back(fmt::format("{},{}", pair::Key::get(cell), pair::Value::get(cell)));
  }
  return pairs.empty() ? "ED 3" : "ED3 " + join(pairs, ",");
}

/// The mnemonic, and the operands that go into the first cell.
std::string spell_head(const Instruction& instruction) {
  const Cell first = instruction.head();
  const char letter = register_name(head::Register::get(first));
  switch (instruction.op()) {
    case Op::look_up: return spell_look_up(instruction);
    case Op::set_register: return fmt::format("ED4 {}", letter);
    case Op::transfer: return fmt::format("ED5 {},{}", letter, head::How::get(first));
    case Op::reveal_entry: return "ED " + spell_hex(first);
    default: break;
  }
  if (instruction.type->is_form_item()) return std::string{instruction.type->spelling};
  return "ED " + spell_character(first);
}

}  // namespace

std::string spell_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') literal += '\\';
    literal += is_plain_ascii(code) ? std::string{c} : fmt::format("\\x{:02X}", code);
  }
  return literal + '"';
}

std::string spell_character(Cell cell) {
  if (!is_plain_ascii(cell)) return cell <= LowByte::max ? std::to_string(cell) : spell_hex(cell);
  const auto c = static_cast<char>(cell);
  return fmt::format("'{}{}'", c == '\'' || c == '\\' ? "\\" : "", c);
}

std::string spell_hex(std::uint32_t value) {
  return fmt::format("${:04X}", value);
}

std::string spell_element(std::uint8_t kind, const world::Elements* elements) {
  if (elements == nullptr || (*elements)[kind].name.empty()) return std::to_string(kind);
  return "_" + (*elements)[kind].name;
}

std::string spell(const Instruction& instruction, const Tables& tables,
                  const world::Elements* elements, std::string_view target) {
  std::string text = spell_head(instruction);
  if (instruction.op() == Op::unknown) {
    for (const Cell cell : instruction.cells.subspan(1)) text += "," + spell_hex(cell);
  }
  for (const Operand operand : instruction.type->operands()) {
    text += ',';
    text += operand == Operand::item_kind && !target.empty()
                ? std::string{target}
                : spell_operand(instruction, operand, tables, elements);
  }
  return text;
}

std::string spell(const Root& root, const Tables& tables, const world::Elements* elements) {
  if (root.kind == RootKind::element) {
    return fmt::format("ED0 {},{}", spell_element(static_cast<std::uint8_t>(root.number), elements),
                       spell_hex(root.value));
  }
  std::string value = spell_hex(root.value);
  if (root.kind == RootKind::label) value = spell_text(root.value, tables);
  if (root.kind == RootKind::margin) value = std::to_string(root.value);
  return fmt::format("ED1 {},{}", root.number, value);
}

}  // namespace edkit::tables
