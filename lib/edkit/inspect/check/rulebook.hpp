#pragma once

#include "edkit/rules/rulebook.hpp"

namespace edkit::inspect {

/// The findings of `check` that users can turn off or give another severity.
const rules::Rulebook& rulebook();

}  // namespace edkit::inspect
