#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "edkit/superzz/tables/outline/outline.hpp"
#include "edkit/superzz/tables/which.hpp"

namespace edkit::lint {

/// What is wrong with the tilde of an `ED2` statement whose stored text is `text`, or nothing.
std::string_view tilde_mistake(const tables::Step& step, std::string_view text);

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
