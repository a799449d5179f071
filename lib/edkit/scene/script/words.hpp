#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace edkit::scene {

class Machine;

/// Behaviour code is passed over, but some words decide where it ends, and so run there too.
enum class Use : std::uint8_t {
  /// Runs only outside behaviour code.
  data,
  /// These two run everywhere.
  comment,
  string,
  /// Starts behaviour code, and runs anywhere but inside a definition.
  opens_behaviour,
  /// Takes text that might look like the end of a definition. It is unknown outside one.
  only_in_behaviour,
};

struct Word {
  /// In lower case.
  std::string_view name;
  void (*run)(Machine&);
  Use use = Use::data;
};

/// Every word of every dialect: see edkit-scene(5).
std::span<const Word> all_words();
/// `name` is in lower case. Null if there is no such word.
const Word* find_word(std::string_view name);

}  // namespace edkit::scene
