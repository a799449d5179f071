#include "edkit/superzz/tables/menu.hpp"
#include "edkit/superzz/tables/outline/step.hpp"

namespace edkit::tables {
namespace {

using assembler::Operation;

bool is_string_at(const Step& step, std::size_t index) {
  const auto operands = step.written();
  return index < operands.size() && operands[index].meaning == assembler::Meaning::string;
}

/// What a statement of a menu or a list was meant as, if its mnemonic is wrong.
std::optional<Op> meant_in_plain_table(const Step& whole, TableKind kind) {
  if (whole.mnemonic() == Operation::ed) return std::nullopt;
  if (kind != TableKind::menu || whole.mnemonic() != Operation::ed2) return Op::unknown;
  const bool heading = whole.written().front().value == type_of(Op::menu_heading).opcode;
  return heading ? Op::menu_heading : Op::menu_item;
}

/// What a statement of a parameter editor was meant as, if its mnemonic is wrong.
std::optional<Op> meant_in_editor(const Step& whole) {
  if (whole.mnemonic() == Operation::ed2) {
    if (whole.op() != Op::unknown) return std::nullopt;
    const Op plain = editor_type_of(*head::IsItem::with(whole.head(), 0)).op;
    return plain == Op::heading ? plain : Op::unknown;
  }
  if (head::IsItem::in(whole.head()) || is_string_at(whole, 0)) return std::nullopt;
  // 'C' and 'O' are also instructions of plain ED, which take no string.
  const Op item = editor_type_of(*head::IsItem::with(whole.head(), 1)).op;
  if (item != Op::unknown && (whole.op() == Op::unknown || is_string_at(whole, 1))) return item;
  return std::nullopt;
}

/// What a statement that did not assemble was meant as, if that can be told.
Op meant_in_broken(const Step& whole, TableKind kind) {
  if (whole.mnemonic() == Operation::ed) {
    // In an editor, a letter in quotes identifies the instruction, whatever follows the letter.
    const assembler::Operand& first = whole.written().front();
    if (kind == TableKind::editor && first.span.text().starts_with('\'')) {
      return editor_type_of(static_cast<Cell>(first.value)).op;
    }
    const std::size_t size = whole.cells.size();
    return size > 1 && size == whole.type->length(whole.head()) ? whole.op() : Op::unknown;
  }
  if (kind != TableKind::editor) return Op::unknown;
  switch (whole.mnemonic()) {
    case Operation::ed2:
      return editor_type_of(static_cast<Cell>(whole.written().front().value | head::IsItem::mask))
          .op;
    case Operation::ed3: return Op::look_up;
    case Operation::ed4: return Op::set_register;
    case Operation::ed5: return Op::transfer;
    default: return Op::unknown;
  }
}

bool is_misplaced_immediate(const Instruction& instruction) {
  return instruction.op() == Op::menu_item && instruction.head() == 0;
}

/// A lone `ED 0` is taken as the menu's end, and an `ED 0` with operands is skipped.
Step as_misplaced_immediate(Step step) {
  step.type = &type_of(step.cells.size() == 1 ? Op::menu_end : Op::unknown);
  step.fault = Fault::misplaced_immediate;
  return step;
}

bool may_follow_in_statement(const Step& step) {
  return step.op() != Op::unknown && !is_misplaced_immediate(step) && !is_string_at(step, 0);
}

bool could_start_menu_entry(Cell cell) {
  return cell == type_of(Op::menu_heading).opcode || cell == type_of(Op::menu_end).opcode ||
         is_menu_key(cell);
}

Instruction decode_meant(const Tables& tables, TableKind kind, Address address, Address limit,
                         bool first) {
  const Instruction found = decode(tables, kind, address, first);
  // An entry that lacks its match code ends the list, but was not meant to.
  if (found.op() != Op::reveal_end || found.head() == 0 || address + 2 > limit) return found;
  return {&type_of(Op::reveal_entry), address, tables.cells(address, 2)};
}

Step with_operands_checked(Step step, const Tables& tables) {
  const auto bad = step.valid() ? find_bad_operand(step, tables) : std::nullopt;
  if (bad) step.fault = bad->fault;
  return step;
}

/// One faulty step for the whole statement, if the statement is broken or its first cell is not the
/// instruction that was meant.
std::optional<Step> as_misread(Step whole, TableKind kind) {
  const auto meant =
      kind == TableKind::editor ? meant_in_editor(whole) : meant_in_plain_table(whole, kind);
  if (whole.statement->broken) {
    whole.type = &type_of(meant_in_broken(whole, kind));
    whole.fault = Fault::broken;
  } else if (meant) {
    whole.type = &type_of(*meant);
    whole.fault = Fault::wrong_mnemonic;
  } else if (whole.mnemonic() == Operation::ed && is_string_at(whole, 0)) {
    whole.type = &type_of(kind == TableKind::menu ? Op::menu_item : Op::unknown);
    const bool too_short = whole.cells.size() <= whole.type->operand_count;
    whole.fault = too_short ? Fault::wrong_length : Fault::wrong_type;
  } else if (is_misplaced_immediate(whole)) {
    whole = as_misplaced_immediate(whole);
  } else if (whole.op() != Op::unknown) {
    return std::nullopt;
  }
  return whole;
}

}  // namespace

Step read_step(const Tables& tables, TableKind kind, Address address, Address limit, bool first) {
  Step step{decode_meant(tables, kind, address, limit, first)};
  if (!is_misplaced_immediate(step)) return with_operands_checked(step, tables);
  const Address after = address + 1 + static_cast<Address>(type_of(Op::immediate).operand_count);
  const bool menu_goes_on = after < limit && could_start_menu_entry(tables[after]);
  step.cells = step.cells.first(menu_goes_on ? after - address : 1);
  return as_misplaced_immediate(step);
}

void read_steps(const Tables& tables, TableKind kind, const assembler::Statement& statement,
                bool first, std::vector<Step>& steps) {
  Step whole{{nullptr, statement.address, statement.cells}, &statement};
  const Address end = whole.next();
  whole.type = decode_meant(tables, kind, whole.address, end, first).type;
  if (const std::optional<Step> misread = as_misread(whole, kind)) {
    steps.push_back(*misread);
    return;
  }
  const std::size_t before = steps.size();
  for (Address address = whole.address; address < end; address = steps.back().next()) {
    const bool at_start = address == whole.address;
    Step step{decode_meant(tables, kind, address, end, first && at_start), &statement};
    if (step.op() == Op::reveal_end && address + 2 == end && tables[address + 1] == 0) {
      step.cells = tables.cells(address, 2);
    }
    const bool fits = step.is_last() ? step.next() == end : step.next() <= end;
    if (!fits || (!at_start && !may_follow_in_statement(step))) {
      whole.fault = Fault::wrong_length;
      steps.resize(before);
      steps.push_back(whole);
      return;
    }
    steps.push_back(with_operands_checked(step, tables));
  }
}

}  // namespace edkit::tables
