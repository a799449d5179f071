#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "edkit/base/source.hpp"

/// A source's words, found without assembling it, so that lines with mistakes have them too.
namespace edkit::assembler {

struct Word {
  enum class Role : std::uint8_t {
    /// Without its colon.
    label,
    mnemonic,
    /// In an operand: a name, a register, or a reference to a numbered label such as `1F`.
    name,
    /// With its quotes. One that is not closed runs to the end of the line.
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
  /// More than one only for a numbered label, or by mistake.
  std::vector<Span> definitions;
  std::vector<Span> uses;
  /// Whether a line other than an editor line uses it.
  bool used_by_game = false;
};

using NameIndex = std::map<std::string_view, Occurrences>;

NameIndex index_names(const Source& source);
/// The text under which a word is filed.
std::string_view index_key(std::string_view word);

}  // namespace edkit::assembler
