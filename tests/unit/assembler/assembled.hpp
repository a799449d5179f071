#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "edkit/superzz/assembler/assembler.hpp"
#include "texts.hpp"

namespace edkit::assembler {

using Cells = std::vector<world::Cell>;

/// A source, assembled with its editor lines unless the options say otherwise.
struct Assembled {
  explicit Assembled(std::string text, const Options& options = {.editor = true})
      : source("test.asm", std::move(text)), result(assemble(source, options, diagnostics)) {}

  std::string findings() const { return test::lines_and_ids(diagnostics); }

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
