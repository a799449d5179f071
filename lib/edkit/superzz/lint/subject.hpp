#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/superzz/assembler/words.hpp"
#include "edkit/superzz/tables/document.hpp"
#include "edkit/superzz/tables/outline/outline.hpp"
#include "edkit/superzz/tables/which.hpp"

namespace edkit::lint {

/// When a line of a form is shown.
struct Condition {
  enum class Kind : std::uint8_t {
    always,
    tested,
    /// After a faulty `ED '/'`. The rules compare such a line with no other line.
    unknown,
  };

  Kind kind = Kind::always;
  tables::Which which{0};
  /// The possible values that pass.
  tables::Cell passing = 0;
};

struct FormLine {
  const tables::Step* step;
  Condition condition;
  /// The latest `ED 'O'` of the form, or null.
  const tables::Step* group;
};

/// A form starts with a heading or, by mistake, with any other instruction of a form.
struct Form {
  const tables::Table* table;
  /// Never empty.
  std::vector<FormLine> lines;
};

/// What the rules look at: a document's tables, with the names that messages use for their parts.
class Subject {
 public:
  explicit Subject(const tables::Document& document);

  const tables::Document& document() const { return *document_; }
  const tables::Tables& tables() const { return document_->tables; }
  const tables::Outline& outline() const { return outline_; }
  /// In order of address.
  std::span<const Form> forms() const { return forms_; }
  bool has_source() const { return document_->source != nullptr; }
  /// Null without a world.
  const world::Elements* elements() const { return document_->elements_or_null(); }

  /// The source's names, found on the first call. There must be a source.
  const assembler::NameIndex& names() const;

  /// The string of a valid step that has a text operand.
  std::string_view text(const tables::Step& step) const;
  /// Whether the table is the new-board editor, which can start only at a table's first step.
  bool is_new_board_editor(const tables::Table& table) const;

  /// Names a step's table after the last entry point up to it: "menu F3", "the editor of _BAT".
  std::string table_name(tables::Address address) const;
  /// What a root is for: "_BAT", "Shift+F2", "the text editor's margin".
  std::string root_name(const tables::Root& root) const;
  /// The step with its text: `the check box "Asleep"`, `the mask`.
  std::string step_name(const tables::Step& step) const;

 private:
  const tables::Document* document_;
  tables::Outline outline_;
  std::vector<Form> forms_;
  mutable std::optional<assembler::NameIndex> names_;
  /// The first reference to each entry point, in order of address.
  std::vector<const tables::Reference*> entries_;
};

}  // namespace edkit::lint
