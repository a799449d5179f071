#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "edkit/superzz/assembler/statement.hpp"
#include "edkit/superzz/tables/outline/root.hpp"
#include "edkit/superzz/tables/outline/step.hpp"

namespace edkit::tables {

/// What an operand must be.
struct Expectation {
  std::string_view name;
  bool text = false;
  std::int32_t min = -0x8000;
  std::int32_t max = 0xFFFF;
  bool or_from_saved_tile = false;
};

struct BadOperand {
  /// `Fault::wrong_type` or `Fault::out_of_range`.
  Fault fault;
  /// Without a source it has no span, and its value is the cell's.
  assembler::Operand operand;
  Expectation expected;
};

/// The first operand of the wrong type, or else the first out of range. The step must have the
/// cells that its type calls for.
std::optional<BadOperand> find_bad_operand(const Step& step, const Tables& tables);
std::optional<BadOperand> find_bad_operand(const Root& root, const Tables& tables);

}  // namespace edkit::tables
