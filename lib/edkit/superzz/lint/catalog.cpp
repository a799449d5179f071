#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "edkit/superzz/lint/rule.hpp"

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

}  // namespace

extern const RuleSet root_rules;
extern const RuleSet reference_rules;
extern const RuleSet reach_rules;
extern const RuleSet operand_rules;
extern const RuleSet flag_rules;
extern const RuleSet text_rules;
extern const RuleSet menu_rules;
extern const RuleSet follow_up_rules;
extern const RuleSet editor_rules;
extern const RuleSet stat_rules;
extern const RuleSet transfer_rules;
extern const RuleSet register_rules;
extern const RuleSet calculation_rules;
extern const RuleSet field_rules;
extern const RuleSet conflict_rules;
extern const RuleSet form_rules;
extern const RuleSet hidden_group_rules;
extern const RuleSet default_rules;
extern const RuleSet colon_rules;
extern const RuleSet reveal_rules;
extern const RuleSet element_rules;
extern const RuleSet comment_rules;

std::span<const RuleSet* const> rule_sets() {
  static constexpr std::array sets{
      &root_rules,     &reference_rules,    &reach_rules,       &operand_rules, &flag_rules,
      &text_rules,     &menu_rules,         &follow_up_rules,   &editor_rules,  &stat_rules,
      &transfer_rules, &register_rules,     &calculation_rules, &field_rules,   &conflict_rules,
      &form_rules,     &hidden_group_rules, &default_rules,     &colon_rules,   &reveal_rules,
      &element_rules,  &comment_rules,
  };
  return sets;
}

const rules::Rulebook& rulebook() {
  static const rules::Rulebook book = [] {
    std::vector<rules::Section> sections;
    for (const RuleSet* set : rule_sets()) {
      sections.push_back({set->title});
      for (const Rule* rule : set->rules) sections.back().rules.push_back(*rule);
    }
    return rules::Rulebook{std::move(sections), example_source};
  }();
  return book;
}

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

}  // namespace edkit::lint
