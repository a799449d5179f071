#include "edkit/superzz/lint/explanation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/superzz/lint/catalog.hpp"

namespace edkit::lint {
namespace {

constexpr std::size_t page_width = 79;

constexpr std::array<std::pair<std::string_view, int>, 3> example_elements{
    {{"WALL", 2}, {"GEM", 3}, {"BAT", 11}}};

std::string example_line(std::string_view text) {
  const std::string_view first_word = text.substr(0, text.find(' '));
  if (!first_word.ends_with(':')) return fmt::format("{:8}{}\n", "", text);
  return fmt::format("{:8}{}\n", first_word.substr(0, first_word.size() - 1),
                     text.substr(first_word.size() + 1));
}

std::string wrapped(std::string_view paragraph) {
  std::string text;
  std::size_t column = 0;
  for (const std::string_view word : split(paragraph, ' ')) {
    if (column > 0) {
      const bool fits = column + 1 + word.size() <= page_width;
      text += fits ? ' ' : '\n';
      column = fits ? column + 1 : 0;
    }
    text += word;
    column += word.size();
  }
  return text + '\n';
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

std::vector<std::string> paragraphs_of(const Rule& rule) {
  std::vector<std::string> paragraphs{std::string{rule.reason}};
  if (rule.needs == Needs::source) paragraphs.emplace_back("It is checked only in a source.");
  if (rule.needs == Needs::world) {
    paragraphs.emplace_back(
        "It is checked only with a world. That of the examples defines just the elements 2 (WALL), "
        "3 (GEM) and 11 (BAT).");
  }
  if (!rule.repair.empty()) paragraphs.push_back(fmt::format("The option --fix {}.", rule.repair));
  return paragraphs;
}

std::string explain(const Rule& rule) {
  std::string text =
      wrapped(fmt::format("{} ({}): {}", rule.id, name_of(rule.severity), rule.summary));
  for (const std::string& paragraph : paragraphs_of(rule)) text += '\n' + wrapped(paragraph);
  return fmt::format("{}\nBad:\n\n{}\nGood:\n\n{}", text, example_source(rule.bad),
                     example_source(rule.good));
}

std::string list_rules() {
  const std::vector<const Rule*> rules = all_rules();
  std::size_t width = 0;
  for (const Rule* rule : rules) width = std::max(width, rule->id.size());
  std::string text;
  for (const Rule* rule : rules) {
    text +=
        fmt::format("{:{}}  {:7}  {}\n", rule->id, width, name_of(rule->severity), rule->summary);
  }
  return text;
}

std::vector<report::RuleDescription> describe_rules() {
  std::vector<report::RuleDescription> descriptions;
  for (const Rule* rule : all_rules()) {
    descriptions.push_back({std::string{rule->id}, std::string{rule->summary},
                            std::string{rule->reason}, rule->severity});
  }
  return descriptions;
}

}  // namespace edkit::lint
