#pragma once

#include <cstdint>
#include <optional>

#include "edkit/superzz/editor/machine.hpp"
#include "edkit/superzz/tables/which.hpp"

/// Reading and writing through `which` operands, during a run.
namespace edkit::editor {

using tables::Which;

/// Null if the run has no XY record.
XyRecord* current_record(Machine& machine);

/// Replaces the whole target, which must exist, with as much of `value` as the target holds.
void write_target(Machine& machine, Which which, std::uint32_t value);

/// Empty if there is no such target, or its stat or XY record is missing.
std::optional<std::uint32_t> read_field(Machine& machine, Which which);
/// Sets just the field, as a form does. A target that forms cannot store to stays as it is.
void store_field(Machine& machine, Which which, std::uint32_t value);
/// Gives the field the lowest value that an `ED '/'` with these `bits` lets through, whether or not
/// a form could store it. Returns false if there is no such value or target.
bool make_condition_pass(Machine& machine, Which which, Cell bits);

}  // namespace edkit::editor
