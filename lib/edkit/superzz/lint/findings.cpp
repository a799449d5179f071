#include "edkit/superzz/lint/findings.hpp"

#include <algorithm>
#include <map>

namespace edkit::lint {
namespace {

Place at_cell(const tables::Step& step, std::size_t index) {
  const assembler::Operand* operand = step.written_cell(index);
  return {operand != nullptr ? operand->span : at(step).span, step.address};
}

/// Without a source, an address stands for a line.
std::uint32_t line_or_address(const Place& place) {
  return place.span ? place.span.source->line_number(place.span.begin) : place.address;
}

}  // namespace

Place at(const tables::Step& step) {
  return {step.span(), step.address};
}

Place at(const tables::Step& step, tables::Operand operand) {
  return at_cell(step, step.index_of(operand));
}

Place at_head(const tables::Step& step) {
  return at_cell(step, 0);
}

Place at(const tables::Root& root) {
  return {root.statement != nullptr ? root.statement->span : Span{}, root.address(), &root};
}

Place at_number(const tables::Root& root) {
  Place place = at(root);
  if (root.statement != nullptr) place.span = root.statement->operands.front().span;
  return place;
}

Place at_value(const tables::Root& root) {
  Place place = at(root);
  if (root.statement != nullptr && !root.implicit()) {
    place.span = root.statement->operands.back().span;
  }
  return place;
}

std::vector<Finding> Findings::take() {
  std::ranges::stable_sort(findings_, {}, [](const Finding& finding) {
    return finding.place.span ? finding.place.span.begin : finding.place.address;
  });
  std::vector<Finding> kept;
  std::map<std::string_view, std::size_t> on_this_line;
  std::uint32_t this_line = 0;
  for (Finding& finding : findings_) {
    const std::uint32_t line = line_or_address(finding.place);
    if (line != std::exchange(this_line, line)) on_this_line.clear();
    const auto [first, fresh] = on_this_line.emplace(finding.rule->id, kept.size());
    if (fresh) {
      kept.push_back(std::move(finding));
    } else {
      Repair& repair = kept[first->second].repair;
      repair.insert(repair.end(), finding.repair.begin(), finding.repair.end());
    }
  }
  findings_.clear();
  return kept;
}

}  // namespace edkit::lint
