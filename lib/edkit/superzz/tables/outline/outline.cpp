#include "edkit/superzz/tables/outline/outline.hpp"

#include <algorithm>
#include <tuple>

namespace edkit::tables {
namespace {

using assembler::Statement;

/// The last of the sorted `things` that starts at or before `address`, or null.
template <class Thing, class Start>
const Thing* last_from(const std::vector<Thing>& things, Address address, Start start) {
  const auto after = std::ranges::upper_bound(things, address, {}, start);
  return after == things.begin() ? nullptr : &*std::prev(after);
}

Address end_of(const Statement& statement) {
  return statement.address + static_cast<Address>(statement.cells.size());
}

}  // namespace

Address Outline::code_end() const {
  return code_.empty() ? code_start : end_of(*code_.back());
}

std::span<const Reference> Outline::entries_at(const Step& step) const {
  if (!step.is_entry) return {};
  return std::ranges::equal_range(
      references_, std::tuple{step.address, Reference::Verdict::followed}, {},
      [](const Reference& reference) { return std::tuple{reference.target, reference.verdict}; });
}

const Step* Outline::step_over(Address address) const {
  const Step* step = last_from(steps_, address, &Step::address);
  return step != nullptr && address < step->next() ? step : nullptr;
}

const Table* Outline::table_over(Address address) const {
  const Table* table =
      last_from(tables_, address, [](const Table& each) { return each.steps.front().address; });
  return table != nullptr && address < table->steps.back().next() ? table : nullptr;
}

const Statement* Outline::statement_over(Address address) const {
  const Statement* const* statement = last_from(code_, address, &Statement::address);
  return statement != nullptr && address < end_of(**statement) ? *statement : nullptr;
}

}  // namespace edkit::tables
