#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edkit/rules/rulebook.hpp"
#include "edkit/superzz/lint/rule.hpp"

namespace edkit::lint {

/// `Rule::bad` or `Rule::good` as a whole source, with the elements that it uses defined.
std::string example_source(std::string_view example);

const rules::Rulebook& rulebook();
/// A rule's paragraphs and examples, for a terminal.
std::string explain(const Rule& rule);
/// A line for each rule: its id, severity and summary.
std::string list_rules();
std::vector<report::RuleDescription> describe_rules();

}  // namespace edkit::lint
