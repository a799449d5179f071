#pragma once

#include "edkit/base/diagnostics.hpp"
#include "edkit/data/node.hpp"
#include "edkit/superzz/editor/editor.hpp"

namespace edkit::editor {

/// Sets the editor up as a scenario's `given` says, and reports each mistake in that, or the stop
/// of the new-board editor. After an error the editor can only be looked at.
void apply_given(const data::Node& given, Editor& editor, Diagnostics& diagnostics);

}  // namespace edkit::editor
