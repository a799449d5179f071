#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "edkit/superzz/assembler/statement.hpp"
#include "edkit/superzz/tables/outline/step.hpp"

namespace edkit::tables {

/// A root or an abnormal menu item that gives the address of a table.
struct Reference {
  enum class Verdict : std::uint8_t {
    followed,
    /// The target is not in the code.
    bad_address,
    mid_instruction,
    /// The target is, or looks like, a table of another kind.
    wrong_kind,
  };

  TableKind kind = TableKind::editor;
  Address target = 0;
  /// A reference has either a root or an item.
  const Root* root = nullptr;
  std::optional<Step> item;
  Verdict verdict = Verdict::followed;
  /// With `Verdict::mid_instruction`: where the statement that holds the target starts.
  Address holder = 0;

  /// Whether the operands of the root or the item may be read.
  bool valid() const { return item ? item->valid() : root->fault == Fault::none; }
  bool is_root(RootKind root_kind) const { return root != nullptr && root->kind == root_kind; }
};

/// Steps that run one after another. There are no jumps, so tables that share a tail make one
/// `Table` with several entry points. An editor's forms all come after its last entry point.
struct Table {
  enum class Ending : std::uint8_t {
    terminator,
    /// The table runs into the end of the code, or into a table that cannot continue it.
    missing,
    /// A menu, or an editor that has opened a form, runs into another table of its kind.
    fall_through,
  };

  TableKind kind;
  Ending ending;
  /// Never empty.
  std::span<const Step> steps;
};

/// The tables in the editor's memory, found by following the roots and then the menus' items. The
/// work is linear in the size of the code, however many entry points share a tail.
class Outline {
 public:
  /// Statements that are not editor lines are skipped. Tables from lumps have no statements, and
  /// there each instruction that is reached counts as a statement.
  explicit Outline(const Tables& tables, std::span<const assembler::Statement> statements = {});
  // The members point at each other.
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  std::span<const Root> roots() const { return roots_; }
  /// Every reference, followed or not, in order of target.
  std::span<const Reference> references() const { return references_; }
  /// The tables, the steps and the code are in order of address.
  std::span<const Table> tables() const { return tables_; }
  std::span<const Step> steps() const { return steps_; }
  /// The statements that have cells, reached or not; none without a source.
  std::span<const assembler::Statement* const> code() const { return code_; }
  /// The address after the last cell of `code()`.
  Address code_end() const;

  /// The references that were followed to the step, in the order in which they were followed.
  std::span<const Reference> entries_at(const Step& step) const;
  /// The step and the table are null if no walk reaches the cell.
  const Step* step_over(Address address) const;
  const Table* table_over(Address address) const;
  /// Null without a source.
  const assembler::Statement* statement_over(Address address) const;

 private:
  class Builder;

  std::vector<const assembler::Statement*> code_;
  std::vector<Root> roots_;
  std::vector<Reference> references_;
  std::vector<Step> steps_;
  std::vector<Table> tables_;
};

}  // namespace edkit::tables
