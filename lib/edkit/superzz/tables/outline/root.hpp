#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "edkit/superzz/assembler/statement.hpp"
#include "edkit/superzz/tables/outline/step.hpp"

namespace edkit::tables {

/// An `ED0` or `ED1` line or, without a source, a root cell that is not zero.
struct Root {
  RootKind kind = RootKind::unknown;
  /// The element of `ED0`, or the number of `ED1`.
  std::int32_t number = 0;
  Cell value = 0;
  /// Null without a source.
  const assembler::Statement* statement = nullptr;
  Fault fault = Fault::none;

  /// True for a line with no second operand, whose value is the address of the next statement.
  bool implicit() const { return statement != nullptr && statement->operands.size() < 2; }
  /// The cell that it sets. Only a source can have a root that sets none.
  Address address() const;
  /// The kind of table that its value is the address of, if it is one.
  std::optional<TableKind> refers_to() const;
};

/// In the order of the source, with those that a later one replaces.
std::vector<Root> roots_of(const Tables& tables, std::span<const assembler::Statement> statements);
/// Numbered roots first.
std::vector<Root> roots_of(const Tables& tables);

}  // namespace edkit::tables
