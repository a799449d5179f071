#pragma once

#include <vector>

#include "edkit/superzz/assembler/statement.hpp"
#include "edkit/superzz/tables/outline/step.hpp"

namespace edkit::tables {

/// Reads the steps of one table, in order, onto the end of a list.
class StepReader {
 public:
  StepReader(const Tables& tables, TableKind kind, std::vector<Step>& steps)
      : tables_(&tables), kind_(kind), steps_(&steps), first_step_(steps.size()) {}

  /// Adds the whole instructions of the statement, or else one faulty step that covers it.
  void read_statement(const assembler::Statement& statement);
  /// Without a source: adds one step. Where its length is in doubt, it ends before `limit`.
  void read_cells(Address address, Address limit);

 private:
  bool at_first_entry() const { return steps_->size() == first_step_; }
  Instruction decode_meant(Address address, Address limit) const;
  bool add_if_misread(Step whole);
  void split(Step whole);
  void add_checked(Step step);

  const Tables* tables_;
  TableKind kind_;
  std::vector<Step>* steps_;
  std::size_t first_step_;
};

}  // namespace edkit::tables
