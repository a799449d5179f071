#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/superzz/assembler/assembler.hpp"

namespace edkit::assembler {

using Cells = std::vector<world::Cell>;

/// A source, assembled with its editor lines unless the options say otherwise.
struct Assembled {
  explicit Assembled(std::string text, const Options& options = {.editor = true})
      : source("test.asm", std::move(text)), result(assemble(source, options, diagnostics)) {}

  /// "LINE:ID" for each diagnostic.
  std::string findings() const {
    std::vector<std::string> each;
    for (const Diagnostic& found : diagnostics.all()) {
      each.push_back(fmt::format("{}:{}", found.location.line, found.id));
    }
    return join(each, " ");
  }

  const Assembly& assembly() const {
    REQUIRE_MESSAGE(result.has_value(), findings());
    return *result;
  }

  /// The cells from the usual start to the end mark.
  Cells code() const { return cells_of(assembly().program, 0x100); }
  Cells tables() const { return cells_of(assembly().editor, world::editor_code); }

  static Cells cells_of(const world::Image& image, std::ptrdiff_t first) {
    return {image.cells.begin() + first,
            image.cells.begin() + static_cast<std::ptrdiff_t>(image.end)};
  }

  Source source;
  Diagnostics diagnostics;
  std::optional<Assembly> result;
};

}  // namespace edkit::assembler
