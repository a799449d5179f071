#include "edkit/superzz/tables/outline/step.hpp"

#include <algorithm>

namespace edkit::tables {
namespace {

RootKind element_root_kind(std::int32_t element) {
  return element >= 0 && element <= 0xFF ? RootKind::element : RootKind::unknown;
}

Root checked(Root root, const Tables& tables) {
  if (root.statement != nullptr && root.statement->broken) {
    root.fault = Fault::broken;
  } else if (const auto bad = find_bad_operand(root, tables)) {
    root.fault = bad->fault;
  }
  return root;
}

}  // namespace

assembler::Operation Step::mnemonic() const {
  const bool starts_statement = statement != nullptr && statement->address == address;
  return starts_statement ? statement->operation : assembler::Operation::ed;
}

Span Step::span() const {
  if (statement == nullptr) return {};
  Span span = statement->span;
  const auto operands = written();
  if (operands.empty()) return span;
  if (address != statement->address) span.begin = operands.front().span.begin;
  span.end = operands.back().span.end;
  return span;
}

std::span<const assembler::Operand> Step::written() const {
  if (statement == nullptr) return {};
  const auto first_from = [&](Address at) {
    return std::ranges::lower_bound(statement->operands, at - statement->address, {},
                                    &assembler::Operand::cell);
  };
  return {first_from(address), first_from(next())};
}

const assembler::Operand* Step::written_cell(std::size_t index) const {
  const assembler::Operand* found = nullptr;
  for (const assembler::Operand& operand : written()) {
    if (statement->address + operand.cell == address + index) found = &operand;
  }
  return found;
}

Address Root::address() const {
  return (kind == RootKind::element ? element_roots : numbered_roots) +
         static_cast<Address>(number);
}

std::optional<TableKind> Root::refers_to() const {
  if (kind == RootKind::element && value >= first_editor_root) return TableKind::editor;
  if (kind == RootKind::new_board && value != 0) return TableKind::editor;
  if (kind == RootKind::menu && value != 0) return TableKind::menu;
  return std::nullopt;
}

std::vector<Root> roots_of(const Tables& tables, std::span<const assembler::Statement> statements) {
  std::vector<Root> roots;
  for (const assembler::Statement& statement : statements) {
    const bool for_element = statement.operation == assembler::Operation::ed0;
    if (!for_element && statement.operation != assembler::Operation::ed1) continue;
    const auto& operands = statement.operands;
    const std::int32_t number = operands.front().value;
    const Cell value = operands.size() > 1 ? static_cast<Cell>(operands.back().value)
                                           : static_cast<Cell>(statement.address);
    const RootKind kind = for_element ? element_root_kind(number) : numbered_root_kind(number);
    roots.push_back(checked({kind, number, value, &statement}, tables));
  }
  if (!statements.empty()) return roots;

  const auto add = [&](RootKind kind, Address number, Cell value) {
    if (value == 0) return;
    roots.push_back(checked({kind, static_cast<std::int32_t>(number), value}, tables));
  };
  for (Address number = 0; numbered_roots + number < code_start; ++number) {
    add(numbered_root_kind(number), number, tables.numbered_root(number));
  }
  for (Address kind = 0; element_roots + kind < numbered_roots; ++kind) {
    add(RootKind::element, kind, tables[element_roots + kind]);
  }
  return roots;
}

}  // namespace edkit::tables
