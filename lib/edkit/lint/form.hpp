#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "edkit/tables/outline.hpp"
#include "edkit/tables/which.hpp"

namespace edkit::lint {

/// The `which` that a sound instruction reads or writes through, cut to one bit for a check box.
std::optional<tables::Which> field_of(const tables::Step& step);
/// Whether a field, which must be valid, misses its storage by more than the step can bear.
bool is_out_of_bounds(const tables::Step& step, tables::Which field);
/// `field_of`, unless it is invalid or out of bounds.
std::optional<tables::Which> usable_field_of(const tables::Step& step);
/// Whether it lets the user change its field: an item other than an option, or a group.
bool edits_field(const tables::Step& step);

/// What is wrong with the tilde of an `ED2` statement whose stored text is `text`, or nothing.
std::string_view tilde_mistake(const tables::Step& step, std::string_view text);

/// A bit for each value that a condition's field can hold; the last one stands for 15 and up.
tables::Cell possible_values(tables::Which field);

/// When a line of a form is shown.
struct Condition {
  enum class Kind : std::uint8_t {
    always,
    tested,
    /// After a faulty `ED '/'`. Such lines are compared with no others.
    unknown,
  };

  Kind kind = Kind::always;
  tables::Which which{0};
  /// The possible values that pass.
  tables::Cell passing = 0;

  /// Whether the two are never shown together.
  bool excludes(const Condition& other) const;
};

struct FormLine {
  const tables::Step* step;
  Condition condition;
  /// The latest `ED 'O'` of the form, or null.
  const tables::Step* group;
};

/// It starts with a heading or, by mistake, with any other instruction of a form.
struct Form {
  const tables::Table* table;
  /// At least one.
  std::vector<FormLine> lines;
};

/// In order of address.
std::vector<Form> forms_of(const tables::Outline& outline);

}  // namespace edkit::lint
