#pragma once

#include <span>

#include "edkit/superzz/lint/rule.hpp"

namespace edkit::lint {

/// Every rule, in the order of the manual.
std::span<const RuleSet* const> rule_sets();
const rules::Rulebook& rulebook();

}  // namespace edkit::lint
