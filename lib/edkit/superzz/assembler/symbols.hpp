#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/text_index.hpp"
#include "edkit/superzz/assembler/statement.hpp"
#include "edkit/superzz/world/elements.hpp"

namespace edkit::assembler {

struct Symbol {
  std::string_view name;
  /// 0 for an element.
  std::uint32_t line = 0;
  std::int32_t value = 0;
  Meaning meaning = Meaning::number;
  /// False if its line has an error, so that its uses cause no more.
  bool known = true;
};

/// The names and numbered labels of a source.
class Symbols {
 public:
  void define_elements(const world::Elements& elements);
  /// The symbol of this name, which is added at `line` if it is new. `name` is not copied, and
  /// the reference lasts until the next call.
  Symbol& define(std::string_view name, std::uint32_t line);
  const Symbol* find(std::string_view name) const;
  /// In order of definition. An element is here even if an earlier one took its name.
  const std::vector<Symbol>& named() const { return named_; }

  /// The label `digit`H of this line. The reference lasts until the next call.
  Symbol& define_numbered(unsigned digit, std::uint32_t line);
  const Symbol* numbered_before(unsigned digit, std::uint32_t line) const;
  const Symbol* numbered_after(unsigned digit, std::uint32_t line) const;
  /// How many of these labels stand on earlier lines.
  std::size_t count_before(unsigned digit, std::uint32_t line) const;

 private:
  auto name_at() const {
    return [this](std::uint32_t number) { return named_[number].name; };
  }

  std::vector<Symbol> named_;
  TextIndex index_;
  std::deque<std::string> element_names_;
  std::array<std::vector<Symbol>, 10> numbered_;
};

}  // namespace edkit::assembler
