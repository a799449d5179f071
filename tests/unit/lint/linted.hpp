#pragma once

#include <string>

#include "edkit/superzz/lint/linter.hpp"
#include "texts.hpp"

namespace edkit::lint {

/// "LINE:ID" for each diagnostic of a source, in order.
inline std::string linted(std::string text, std::optional<world::Elements> elements = {}) {
  const Source source{"test.asm", std::move(text)};
  tables::Document document{.name = source.name(), .elements = std::move(elements)};
  Diagnostics diagnostics;
  if (assemble_into(document, source, true, diagnostics)) check(document, {}, diagnostics);
  diagnostics.sort();
  return test::lines_and_ids(diagnostics);
}

}  // namespace edkit::lint
