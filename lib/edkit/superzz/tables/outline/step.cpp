#include "edkit/superzz/tables/outline/step.hpp"

#include <algorithm>

namespace edkit::tables {

assembler::Operation Step::mnemonic() const {
  const bool starts_statement = statement != nullptr && statement->address == address;
  return starts_statement ? statement->operation : assembler::Operation::ed;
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

}  // namespace edkit::tables
