#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "edkit/superzz/lint/rule.hpp"
#include "edkit/superzz/lint/subject.hpp"

namespace edkit::lint {

/// What a finding or a note points at: a span or, without a source, a root or a cell.
struct Place {
  Span span;
  tables::Address address = 0;
  const tables::Root* root = nullptr;

  std::uint32_t line() const { return span.source->line_number(span.begin); }
};

inline Place at(const tables::Step& step) {
  return {step.span(), step.address};
}

inline Place at_cell(const tables::Step& step, std::size_t index) {
  const assembler::Operand* operand = step.written_cell(index);
  return {operand != nullptr ? operand->span : step.span(), step.address};
}

inline Place at(const tables::Step& step, tables::Operand operand) {
  return at_cell(step, step.index_of(operand));
}

/// The operand that makes the step's first cell: the key, the opcode, the match or the `how`.
inline Place at_head(const tables::Step& step) {
  return at_cell(step, 0);
}

inline Place at(const tables::Root& root) {
  return {root.statement != nullptr ? root.statement->span : Span{}, root.address(), &root};
}

inline Place at_number(const tables::Root& root) {
  if (root.statement == nullptr) return at(root);
  return {root.statement->operands.front().span, root.address(), &root};
}

inline Place at_value(const tables::Root& root) {
  if (root.statement == nullptr || root.implicit()) return at(root);
  return {root.statement->operands.back().span, root.address(), &root};
}

struct Finding {
  struct Note {
    Place place;
    std::string message;
  };

  const Rule* rule;
  Place place;
  std::string message;
  std::vector<Note> notes;
  /// Empty unless there is only one right answer.
  Repair repair;

  void note(Place where, std::string text) { notes.push_back({where, std::move(text)}); }
  /// Adds no note if the step is null.
  void note(const tables::Step* step, std::string text) {
    if (step != nullptr) note(at(*step), std::move(text));
  }
};

/// What the rules report to.
struct Findings {
  std::vector<Finding> all;

  /// The reference is for adding notes and a repair, and lasts until the next finding.
  template <class... Args>
  Finding& operator()(const Rule& rule, Place place, fmt::format_string<Args...> format,
                      Args&&... args) {
    return all.emplace_back(&rule, place, fmt::format(format, std::forward<Args>(args)...));
  }
};

/// A check is called for each part of the tables that has the type of its second parameter.
template <class Part>
using Check = void (*)(const Subject&, const Part&, Findings&);
using AnyCheck = std::variant<Check<tables::Outline>, Check<tables::Root>, Check<tables::Reference>,
                              Check<tables::Table>, Check<tables::Step>, Check<Form>>;

/// The rules of one file in `rules/`, and the checks that report them.
struct RuleSet {
  std::string_view title;
  std::initializer_list<AnyCheck> checks;
  std::initializer_list<const Rule*> rules;
};

/// Runs every check. The findings are in order of place, with one for each rule and line.
std::vector<Finding> find_mistakes(const Subject& subject);

/// Removes the findings that `; edlint: disable=` comments silence, and adds a finding for each
/// comment that silences none. Malformed comments go to `diagnostics`. Needs a source.
void apply_suppressions(const Subject& subject, std::vector<Finding>& findings,
                        Diagnostics& diagnostics);

/// The rules check the lines that assembled as if no line were missing. This removes the findings
/// that may be due only to what a broken line was meant to say. Needs a source.
void drop_findings_of_broken_lines(const Subject& subject, std::vector<Finding>& findings);

}  // namespace edkit::lint
