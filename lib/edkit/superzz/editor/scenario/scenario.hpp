#pragma once

#include <cstddef>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/source.hpp"
#include "edkit/data/node.hpp"
#include "edkit/superzz/editor/editor.hpp"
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

/// Sets the editor up as a scenario's `given` says, and reports each mistake in that, or the stop
/// of the new-board editor. After an error the editor can only be looked at.
void apply_given(const data::Node& given, Editor& editor, Diagnostics& diagnostics);

/// Compares the editor with a scenario's `expect`. Mistakes in that go to `mistakes`, and what the
/// editor has otherwise goes to `differences`.
void check_expectations(const data::Node& expect, const Editor& editor, Diagnostics& mistakes,
                        Diagnostics& differences);

}  // namespace edkit::editor
