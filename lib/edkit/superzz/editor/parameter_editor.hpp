#pragma once

#include <memory>

#include "edkit/superzz/editor/dialogs/dialog.hpp"
#include "edkit/superzz/editor/machine.hpp"

namespace edkit::editor {

/// Carries the state's run on until it needs a person, and returns what it then shows; null at the
/// run's end. Where the real editor would exit, this throws an `InputError`.
std::unique_ptr<Dialog> continue_run(Machine& machine);

}  // namespace edkit::editor
