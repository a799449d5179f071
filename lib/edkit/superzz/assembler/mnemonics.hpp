#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/superzz/assembler/statement.hpp"

namespace edkit::assembler {

/// The opcode of a mnemonic that is newer than the engine's sources from which edkit was written.
constexpr std::uint16_t unknown_opcode = 0x17F;

struct Mnemonic {
  Operation operation = Operation::none;
  /// The low bits of an instruction's first cell.
  std::uint16_t opcode = 0;
};

/// The result has `Operation::none` if there is no such mnemonic.
Mnemonic find_mnemonic(std::string_view name);
std::vector<std::string_view> all_mnemonics();
/// "; did you mean ...?" for an unknown mnemonic.
std::string suggest_mnemonic(std::string_view typed);

}  // namespace edkit::assembler
