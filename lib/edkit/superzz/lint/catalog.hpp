#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/superzz/lint/rule.hpp"

namespace edkit::lint {

/// Every rule, in the order of the manual.
std::span<const RuleSet* const> rule_sets();
std::vector<const Rule*> all_rules();

/// Null if there is none.
const Rule* find_rule(std::string_view id);
/// The message for an id that `find_rule` does not know, with a suggestion.
std::string no_such_rule(std::string_view id);

}  // namespace edkit::lint
