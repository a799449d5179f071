#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/data/node.hpp"
#include "edkit/superzz/editor/editor.hpp"

namespace edkit::editor {

/// Compares the editor with a scenario's `expect`. Mistakes in that go to `mistakes`, and what the
/// editor has otherwise goes to `differences`.
void check_expectations(const data::Node& expect, const Editor& editor, Diagnostics& mistakes,
                        Diagnostics& differences);

}  // namespace edkit::editor
