#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "edkit/scene/migrate/text_edits.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/scene/script/words.hpp"

namespace edkit::scene {

/// A setter or a closer, with the words that compute its values: `20 16 * s.w!`.
struct Statement {
  /// The setter is the last. Comments between them are not listed.
  std::vector<Span> words;
  /// The statement shares no value on the stacks with another, and so can be removed alone.
  bool stands_alone = true;
  bool closes_record = false;
  /// The place of its setter among the steps.
  std::size_t step = 0;
};

/// Tells which text of a script belongs to which scene, layer or object.
class Outline {
 public:
  Outline() = default;
  explicit Outline(std::vector<Step> steps);

  /// False if a part of the scene was opened in another file, which `script` read.
  bool covers(const Scene& scene) const;
  /// `record` is the `defined_at` of a record that was read. The first statement opens it.
  const std::vector<Statement>& statements_of(Span record) const;
  /// A statement's setter, with the comments and the code that follow on its line.
  Span with_rest_of_line(const Statement& statement) const;
  /// For each object, all its text: its statements, the comment lines right above them, and the
  /// comments and code that follow on the line or are indented below it.
  std::vector<Span> blocks_of(std::span<const Object> objects) const;
  /// The `\\` that makes a comment of the rest of a file, or else the file's end.
  Span end_of_words(const Source& file) const;

  /// Takes out all the record's statements. Comments and code between them stay.
  void remove_record(Span record, TextEdits& edits) const;

  bool has_comments_or_code() const;

 private:
  std::size_t last_attached(std::size_t step, std::size_t indentation) const;

  std::vector<Step> steps_;
  std::map<std::pair<const Source*, std::uint32_t>, std::vector<Statement>> statements_;
};

}  // namespace edkit::scene
