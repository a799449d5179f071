#include <set>

#include "edkit/superzz/lint/rules/support.hpp"

namespace edkit::lint {
namespace {

constexpr Rule unreferenced_table{
    "unreferenced-table",
    Severity::warning,
    "nothing refers to a labelled table",
    "No root and no menu item gives its address, so it never runs. Nothing else in it is checked, "
    "because only a reference tells which kind of table it is.",
    R"(WALLS: ED $100+WALL,$0C23 / ED 0)",
    R"(ED1 7 / ED 0,WALLS,$C000 / WALLS: ED $100+WALL,$0C23 / ED 0)",
    needs_source,
};

constexpr Rule unreachable_code{
    "unreachable-code",
    Severity::warning,
    "no table runs into a statement",
    "It never runs. Either a terminator comes too early, or the table lacks its ED0 or ED1 line.",
    R"(ED0 BAT / ED 'C' / ED 0 / ED 'E' / ED 0)",
    R"(ED0 BAT / ED 'C' / ED 'E' / ED 0)",
};

using Pointers = std::set<Address>;

/// The addresses that roots and items give, rightly or not. Code that an address points into is not
/// reported as unused, because a wrong reference has a finding of its own.
Pointers pointers_of(const Outline& outline) {
  Pointers pointers;
  for (const Reference& reference : outline.references()) pointers.insert(reference.target);
  for (const Root& root : outline.roots()) {
    if (root.kind == RootKind::unknown || root.implicit()) pointers.insert(root.value);
  }
  // Any cell of a faulty item may have been meant as its address.
  for (const Step& step : outline.steps()) {
    if (!step.valid() && outline.table_over(step.address)->kind == TableKind::menu)
      pointers.insert(step.cells.begin(), step.cells.end());
  }
  return pointers;
}

bool points_into(const Pointers& pointers, Address begin, Address end) {
  return pointers.lower_bound(begin) != pointers.lower_bound(end);
}

/// Cells that no walk reaches, with a step or the end of the code after them.
struct Gap {
  Address begin;
  Address end;
};

std::vector<Gap> gaps_of(const Outline& outline, Address code_end) {
  std::vector<Gap> gaps;
  Address begin = code_start;
  for (const Step& step : outline.steps()) {
    if (begin < step.address) gaps.push_back({begin, step.address});
    begin = step.next();
  }
  if (begin < code_end) gaps.push_back({begin, code_end});
  return gaps;
}

void report_unreachable(const Subject& subject, const Gap& gap, Place place, Findings& report) {
  report(unreachable_code, place, "no table runs into this, and no root or item points at it")
      .note(subject.outline().step_over(gap.begin - 1), "the table before it ends here");
}

void check_statements(const Subject& subject, const Gap& gap, const Pointers& pointers,
                      Findings& report) {
  const auto code = subject.outline().code();
  auto next = std::ranges::lower_bound(code, gap.begin, {}, &assembler::Statement::address);
  const auto next_address = [&] { return next == code.end() ? gap.end : (*next)->address; };
  while (next_address() < gap.end) {
    const assembler::Statement& first = **next;
    do {
      ++next;
    } while (next_address() < gap.end && !(*next)->label && !pointers.contains(next_address()));
    if (points_into(pointers, first.address, next_address())) continue;
    if (first.label) {
      report(unreferenced_table, {first.label, first.address}, "no root or menu item refers to {}",
             first.label.text());
    } else {
      report_unreachable(subject, gap, {first.span, first.address}, report);
    }
  }
}

/// Without a source, zeros may be free memory, and a gap cannot be split into statements.
void check_cells(const Subject& subject, const Gap& gap, const Pointers& pointers,
                 Findings& report) {
  Address first = gap.begin;
  while (first < gap.end && subject.tables()[first] == 0) ++first;
  if (first < gap.end && !points_into(pointers, gap.begin, gap.end)) {
    report_unreachable(subject, gap, {{}, first}, report);
  }
}

void check_reach(const Subject& subject, const Outline& outline, Findings& report) {
  const auto gaps =
      gaps_of(outline, subject.has_source() ? outline.code_end() : subject.tables().used_end());
  if (gaps.empty()) return;
  const Pointers pointers = pointers_of(outline);
  for (const Gap& gap : gaps) {
    (subject.has_source() ? check_statements : check_cells)(subject, gap, pointers, report);
  }
}

}  // namespace

extern const RuleSet reach_rules{
    "Unused code", {check_reach}, {&unreferenced_table, &unreachable_code}};

}  // namespace edkit::lint
