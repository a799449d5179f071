#pragma once

#include <string_view>

#include "edkit/superzz/editor/state.hpp"

namespace edkit::editor {

/// Carries out the string of an `ED '='`, during a run.
void calculate(State& state, std::string_view calculation);

}  // namespace edkit::editor
