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

}  // namespace

Instruction StepReader::decode_meant(Address address, Address limit) const {
  Instruction found = decode(*tables_, kind_, address, at_first_entry());
  // An entry that lacks its match code ends the list, but was not meant to.
  if (found.op() == Op::reveal_end && found.head() != 0 && address + 2 <= limit) {
    found = {&type_of(Op::reveal_entry), address, tables_->cells(address, 2)};
  }
  return found;
}

void StepReader::add_checked(Step step) {
  if (step.valid()) {
    if (const auto bad = find_bad_operand(step, *tables_)) step.fault = bad->fault;
  }
  steps_->push_back(step);
}

void StepReader::read_cells(Address address, Address limit) {
  Step step{decode_meant(address, limit)};
  if (is_misplaced_immediate(step)) {
    const Address after = address + 1 + static_cast<Address>(type_of(Op::immediate).operand_count);
    const bool menu_goes_on = after < limit && could_start_menu_entry((*tables_)[after]);
    step.cells = step.cells.first(menu_goes_on ? after - address : 1);
    step = as_misplaced_immediate(step);
  }
  add_checked(step);
}

void StepReader::read_statement(const assembler::Statement& statement) {
  Step whole{{nullptr, statement.address, statement.cells}, &statement};
  whole.type = decode_meant(whole.address, whole.next()).type;
  if (!add_if_misread(whole)) split(whole);
}

/// Adds one faulty step, and returns true, if the statement is broken or its first cell is not the
/// instruction that was meant.
bool StepReader::add_if_misread(Step whole) {
  const auto meant =
      kind_ == TableKind::editor ? meant_in_editor(whole) : meant_in_plain_table(whole, kind_);
  if (whole.statement->broken) {
    whole.type = &type_of(meant_in_broken(whole, kind_));
    whole.fault = Fault::broken;
  } else if (meant) {
    whole.type = &type_of(*meant);
    whole.fault = Fault::wrong_mnemonic;
  } else if (whole.mnemonic() == Operation::ed && is_string_at(whole, 0)) {
    whole.type = &type_of(kind_ == TableKind::menu ? Op::menu_item : Op::unknown);
    const bool too_short = whole.cells.size() <= whole.type->operand_count;
    whole.fault = too_short ? Fault::too_few_cells : Fault::wrong_type;
  } else if (is_misplaced_immediate(whole)) {
    whole = as_misplaced_immediate(whole);
  } else if (whole.op() != Op::unknown) {
    return false;
  }
  steps_->push_back(whole);
  return true;
}

void StepReader::split(Step whole) {
  const std::size_t before = steps_->size();
  const Address end = whole.next();
  for (Address address = whole.address; address < end; address = steps_->back().next()) {
    Step step{decode_meant(address, end), whole.statement};
    if (step.op() == Op::reveal_end && address + 2 == end && (*tables_)[address + 1] == 0) {
      step.cells = tables_->cells(address, 2);
    }
    const bool first = address == whole.address;
    const bool fits = step.is_last() ? step.next() == end : step.next() <= end;
    if (!fits || (!first && !may_follow_in_statement(step))) {
      whole.fault = first && step.next() > end ? Fault::too_few_cells : Fault::surplus_cells;
      steps_->resize(before);
      steps_->push_back(whole);
      return;
    }
    add_checked(step);
  }
}

}  // namespace edkit::tables
