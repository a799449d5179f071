#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/text.hpp"

namespace edkit::test {

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

/// "LINE:ID" for each diagnostic, with spaces between.
inline std::string lines_and_ids(const Diagnostics& diagnostics) {
  std::vector<std::string> each;
  for (const Diagnostic& found : diagnostics.all()) {
    each.push_back(fmt::format("{}:{}", found.location.line, found.id));
  }
  return join(each, " ");
}

}  // namespace edkit::test
