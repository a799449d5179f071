#pragma once

#include <string>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/lint/linter.hpp"

namespace edkit::lint {

/// "LINE:ID" for each diagnostic of a source, in order.
inline std::string linted(std::string text, std::optional<world::Elements> elements = {}) {
  const Source source{"test.asm", std::move(text)};
  tables::Document document{.name = source.name(), .elements = std::move(elements)};
  Diagnostics diagnostics;
  if (assemble_into(document, source, true, diagnostics)) check(document, {}, diagnostics);
  diagnostics.sort();
  std::vector<std::string> each;
  for (const Diagnostic& found : diagnostics.all()) {
    each.push_back(fmt::format("{}:{}", found.location.line, found.id));
  }
  return join(each, " ");
}

}  // namespace edkit::lint
