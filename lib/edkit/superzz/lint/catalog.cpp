#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

#include "edkit/superzz/lint/findings.hpp"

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

template <class Part>
void run_check(Check<Part> check, const Subject& subject, Findings& report) {
  const tables::Outline& outline = subject.outline();
  const std::tuple parts{std::span{&outline, 1}, outline.roots(), outline.references(),
                         outline.tables(),       outline.steps(), subject.forms()};
  for (const Part& part : std::get<std::span<const Part>>(parts)) check(subject, part, report);
}

/// Sorts the findings, and merges those of one rule on one line into the first.
std::vector<Finding> merged_by_line(std::vector<Finding> findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return finding.place.span ? finding.place.span.begin : finding.place.address;
  });
  std::vector<Finding> kept;
  std::map<const Rule*, std::size_t> on_this_line;
  std::uint32_t this_line = 0;
  for (Finding& finding : findings) {
    // Without a source, an address stands for a line.
    const std::uint32_t line = finding.place.span ? finding.place.line() : finding.place.address;
    if (line != std::exchange(this_line, line)) on_this_line.clear();
    if (const auto [first, fresh] = on_this_line.emplace(finding.rule, kept.size()); fresh) {
      kept.push_back(std::move(finding));
    } else {
      std::ranges::move(finding.repair, std::back_inserter(kept[first->second].repair));
    }
  }
  return kept;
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

constexpr std::array rule_sets{
    &root_rules,     &reference_rules,    &reach_rules,       &operand_rules, &flag_rules,
    &text_rules,     &menu_rules,         &follow_up_rules,   &editor_rules,  &stat_rules,
    &transfer_rules, &register_rules,     &calculation_rules, &field_rules,   &conflict_rules,
    &form_rules,     &hidden_group_rules, &default_rules,     &colon_rules,   &reveal_rules,
    &element_rules,  &comment_rules,
};

std::vector<Finding> find_mistakes(const Subject& subject) {
  Findings report;
  for (const RuleSet* set : rule_sets) {
    for (const AnyCheck& check : set->checks)
      std::visit([&](auto typed) { run_check(typed, subject, report); }, check);
  }
  return merged_by_line(std::move(report.all));
}

const rules::Rulebook& rulebook() {
  static const rules::Rulebook book = [] {
    std::vector<rules::Section> sections;
    for (const RuleSet* set : rule_sets) {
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
  for (const auto line : std::views::split(example, line_break))
    body += example_line({line.begin(), line.end()});
  std::string definitions;
  for (const auto& [name, kind] : example_elements) {
    if (body.find(name) != std::string::npos) definitions += fmt::format("{:8}IS {}\n", name, kind);
  }
  return definitions + body;
}

}  // namespace edkit::lint
