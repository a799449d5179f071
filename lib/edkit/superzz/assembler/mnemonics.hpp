#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "edkit/superzz/assembler/statement.hpp"

namespace edkit::assembler {

struct Mnemonic {
  Operation operation = Operation::none;
  /// The low bits of an instruction's first cell.
  std::uint16_t opcode = 0;
};

/// Its operation is `none` if there is no such mnemonic.
Mnemonic find_mnemonic(std::string_view name);
/// The ending for a message about an unknown mnemonic.
std::string suggest_mnemonic(std::string_view typed);

}  // namespace edkit::assembler
