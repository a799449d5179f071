#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "edkit/base/source.hpp"

/// Splits a source into words without assembling it, so that lines with mistakes have words too.
namespace edkit::assembler {

struct Word {
  enum class Role : std::uint8_t {
    /// Without its colon.
    label,
    mnemonic,
    /// In an operand: a name, a register, or a reference to a numbered label such as `1F`.
    name,
    /// With its quotes. A string that is not closed runs to the end of the line.
    string,
    comment,
  };

  Role role;
  Span span;
};

/// In order. Numbers and punctuation are left out.
std::vector<Word> words_of(Span line);

/// Why a text cannot be defined as a name; empty if it can.
std::string_view name_fault(std::string_view name);

/// Where a name or a numbered label stands. `1H`, `1B` and `1F` are all filed under `1H`.
struct Occurrences {
  /// There are several only for a numbered label, or by mistake.
  std::vector<Span> definitions;
  std::vector<Span> uses;
  /// Whether any line but an editor line uses the name.
  bool used_by_game = false;
};

using NameIndex = std::map<std::string_view, Occurrences>;

NameIndex index_names(const Source& source);
/// The word's key in a `NameIndex`.
std::string_view index_key(std::string_view word);

}  // namespace edkit::assembler
