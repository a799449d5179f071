#include "edkit/superzz/lint/explanation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "edkit/superzz/lint/catalog.hpp"

namespace edkit::lint {
namespace {

constexpr std::array<std::pair<std::string_view, int>, 3> example_elements{
    {{"WALL", 2}, {"GEM", 3}, {"BAT", 11}}};

std::string example_line(std::string_view text) {
  const std::string_view first_word = text.substr(0, text.find(' '));
  if (!first_word.ends_with(':')) return fmt::format("{:8}{}\n", "", text);
  return fmt::format("{:8}{}\n", first_word.substr(0, first_word.size() - 1),
                     text.substr(first_word.size() + 1));
}

rules::Rule entry_of(const Rule& rule) {
  rules::Rule entry{rule.id, rule.severity, rule.summary, rule.reason, rule.bad, rule.good};
  std::vector<std::string>& remarks = entry.remarks;
  if (rule.needs == Needs::source) remarks.emplace_back("It is checked only in a source.");
  if (rule.needs == Needs::world) {
    remarks.emplace_back(
        "It is checked only with a world. That of the examples defines just the elements 2 (WALL), "
        "3 (GEM) and 11 (BAT).");
  }
  if (!rule.repair.empty()) remarks.push_back(fmt::format("The option --fix {}.", rule.repair));
  return entry;
}

std::vector<rules::Section> sections() {
  std::vector<rules::Section> all;
  for (const RuleSet* set : rule_sets()) {
    all.push_back({set->title});
    for (const Rule* rule : set->rules) all.back().rules.push_back(entry_of(*rule));
  }
  return all;
}

}  // namespace

std::string example_source(std::string_view example) {
  constexpr std::string_view line_break = " / ";
  std::string body;
  for (std::string_view rest = example; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find(line_break));
    body += example_line(line);
    rest.remove_prefix(std::min(line.size() + line_break.size(), rest.size()));
  }
  std::string definitions;
  for (const auto& [name, kind] : example_elements) {
    if (body.find(name) != std::string::npos) {
      definitions += example_line(fmt::format("{}: IS {}", name, kind));
    }
  }
  return definitions + body;
}

const rules::Rulebook& rulebook() {
  static const rules::Rulebook book{sections(), example_source};
  return book;
}

std::string explain(const Rule& rule) {
  return rulebook().explain(*rulebook().find(rule.id));
}

std::string list_rules() {
  return rulebook().list();
}

std::vector<report::RuleDescription> describe_rules() {
  return rulebook().describe();
}

}  // namespace edkit::lint
