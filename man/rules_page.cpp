// Prints edlint-rules(7) as scdoc, from the table that edlint itself uses.

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "edkit/base/text.hpp"
#include "edkit/superzz/lint/catalog.hpp"
#include "edkit/superzz/lint/explanation.hpp"

namespace {

using namespace edkit;

constexpr std::string_view opening = R"(edlint-rules(7)

# NAME

edlint-rules - what edlint looks for in editor tables

# DESCRIPTION

An *error* is something that the editor crashes on, hangs on, misreads or ignores, or that the format
forbids. A *warning* is something that it does as told, but that is very likely a mistake.
*edlint*(1) tells how to change a rule's severity, and *edkit-tables*(5) how the tables are read.

Each bad example has that one finding, and each good one has none.
)";

constexpr std::string_view closing = R"(
# SEE ALSO

*edlint*(1), *edkit-tables*(5)
)";

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '*' || c == '_' || c == '\\') result += '\\';
    result += c;
  }
  return result;
}

void print_rule(const lint::Rule& rule) {
  fmt::print("\n## {}\n\n*{}*: {}\n", rule.id, name_of(rule.severity), escaped(rule.summary));
  for (const std::string& paragraph : paragraphs_of(rule)) fmt::print("\n{}\n", escaped(paragraph));
  fmt::print("\nBad:\n\n```\n{}```\n\nGood:\n\n```\n{}```\n", lint::example_source(rule.bad),
             lint::example_source(rule.good));
}

}  // namespace

int main() {
  fmt::print("{}", opening);
  for (const lint::RuleSet* set : lint::rule_sets()) {
    fmt::print("\n# {}\n", to_upper(set->title));
    for (const lint::Rule* rule : set->rules) print_rule(*rule);
  }
  fmt::print("{}", closing);
}
