#pragma once

#include <cstddef>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/source.hpp"
#include "edkit/superzz/editor/game.hpp"
#include "edkit/superzz/editor/view/trace.hpp"

namespace edkit::editor {

struct Tally {
  std::size_t passed = 0;
  std::size_t failed = 0;
};

/// Runs every scenario of a YAML file, each in a fresh editor, and reports why any fails. With
/// `print`, each is traced.
Tally run_scenarios(const Game& game, const Source& file, Diagnostics& diagnostics,
                    const Trace::Print& print = {});

}  // namespace edkit::editor
