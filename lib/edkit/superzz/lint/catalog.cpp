#include "edkit/superzz/lint/catalog.hpp"

#include <array>
#include <utility>
#include <vector>

#include "edkit/superzz/lint/example.hpp"

namespace edkit::lint {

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

}  // namespace edkit::lint
