#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/superzz/assembler/statement.hpp"

namespace edkit::assembler {

struct Mnemonic {
  Operation operation = Operation::none;
  /// The low bits of an instruction's first cell.
  std::uint16_t opcode = 0;
};

/// Its operation is `none` if there is no such mnemonic.
Mnemonic find_mnemonic(std::string_view name);
/// Whether it is a mnemonic of Super ZZ Zero whose encoding is not known.
bool is_unsupported_mnemonic(std::string_view name);
/// Those that `find_mnemonic` knows.
std::vector<std::string_view> all_mnemonics();
/// The ending for a message about an unknown mnemonic.
std::string suggest_mnemonic(std::string_view typed);

}  // namespace edkit::assembler
