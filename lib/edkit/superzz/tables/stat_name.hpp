#pragma once

#include <string>
#include <string_view>

namespace edkit::tables {

/// The part of an `ED '@'` string, or of a stat's text after its `@`, that is the name.
constexpr std::string_view stat_name(std::string_view text) {
  return text.substr(0, text.find_first_of("=\n"));
}

/// Equal for two texts that name one stat: the editor ignores bit 5 of each byte.
inline std::string stat_name_key(std::string_view text) {
  std::string key{stat_name(text)};
  for (char& c : key) c = static_cast<char>(c & ~0x20);
  return key;
}

}  // namespace edkit::tables
