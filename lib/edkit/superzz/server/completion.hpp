#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "edkit/superzz/server/analysis.hpp"

namespace edkit::server {

struct Completion {
  enum class Kind : std::uint8_t { mnemonic, name, element };

  Kind kind;
  std::string text;
  /// A name's value, or how an editor line or an instruction is written.
  std::string detail;
};

struct Completions {
  /// The word that is being typed, which may be empty.
  Span replaced;
  std::vector<Completion> items;
};

/// Every word that can stand at the cursor. The client picks the words that fit what has been
/// typed.
Completions completions_at(const Analysis& analysis, std::uint32_t offset);

}  // namespace edkit::server
