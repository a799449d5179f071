#include <algorithm>

#include "edkit/superzz/assembler/state.hpp"

namespace edkit::assembler {

void Symbols::define_elements(const world::Elements& elements) {
  for (std::size_t kind = 0; kind < world::Elements::count; ++kind) {
    if (elements.by_kind[kind].name.empty()) continue;
    const std::string& name = element_names_.emplace_back('_' + elements.by_kind[kind].name);
    index_.find_or_add(name, named_.size(), name_at());
    named_.push_back({name, 0, static_cast<std::int32_t>(kind)});
  }
}

Symbol& Symbols::define(std::string_view name, std::uint32_t line) {
  const std::size_t next = named_.size();
  const std::uint32_t number = index_.find_or_add(name, next, name_at());
  return number == next ? named_.emplace_back(Symbol{name, line}) : named_[number];
}

const Symbol* Symbols::find(std::string_view name) const {
  const auto number = index_.find(name, name_at());
  return number ? &named_[*number] : nullptr;
}

std::size_t Symbols::count_before(unsigned digit, std::uint32_t line) const {
  const std::vector<Symbol>& labels = numbered_[digit];
  if (labels.empty() || labels.back().line < line) return labels.size();
  return static_cast<std::size_t>(std::ranges::lower_bound(labels, line, {}, &Symbol::line) -
                                  labels.begin());
}

Symbol& Symbols::define_numbered(unsigned digit, std::uint32_t line) {
  std::vector<Symbol>& labels = numbered_[digit];
  const std::size_t earlier = count_before(digit, line);
  return earlier < labels.size() ? labels[earlier] : labels.emplace_back(Symbol{{}, line});
}

const Symbol* Symbols::numbered_before(unsigned digit, std::uint32_t line) const {
  const std::size_t earlier = count_before(digit, line);
  return earlier > 0 ? &numbered_[digit][earlier - 1] : nullptr;
}

const Symbol* Symbols::numbered_after(unsigned digit, std::uint32_t line) const {
  const std::size_t passed = count_before(digit, line + 1);
  return passed < numbered_[digit].size() ? &numbered_[digit][passed] : nullptr;
}

}  // namespace edkit::assembler
