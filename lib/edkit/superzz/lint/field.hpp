#pragma once

#include <optional>

#include "edkit/superzz/tables/outline/step.hpp"
#include "edkit/superzz/tables/which.hpp"

namespace edkit::lint {

/// The `which` that a sound instruction reads or writes through.
std::optional<tables::Which> field_of(const tables::Step& step);
/// Whether a valid field is outside its target: by any bit for an item or a group, and by all its
/// bits for any other step.
bool is_out_of_bounds(const tables::Step& step, tables::Which field);
/// `field_of`, unless it is invalid or out of bounds.
std::optional<tables::Which> usable_field_of(const tables::Step& step);
/// Whether it lets the user change its field: an item other than an option, or a group.
bool edits_field(const tables::Step& step);

}  // namespace edkit::lint
