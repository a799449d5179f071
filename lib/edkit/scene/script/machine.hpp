#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/scene/project/asset_cache.hpp"
#include "edkit/scene/script/builder.hpp"
#include "edkit/scene/script/scanner.hpp"
#include "edkit/scene/script/stacks.hpp"
#include "edkit/scene/script/words.hpp"

namespace edkit::scene {

/// What a file leaves for the files that are read after it, besides its records.
struct Scope {
  /// By name in lower case.
  std::unordered_map<std::string, Value> constants;
  Extras extras;
  std::shared_ptr<const Scope> outer;
};

/// Reads scripts as Forth would, word by word on two stacks, but knows only the words of
/// `words.hpp` and so runs nothing. It reports the first fault of each line, and goes on.
class Machine {
 public:
  Machine(Builder builder, std::shared_ptr<const Scope> outer, AssetCache& assets,
          bool allow_missing, Diagnostics& diagnostics);

  /// `steps` may be null, or gets each word that the file runs.
  void read(const Source& source, std::vector<Step>* steps = nullptr);
  /// Whether `\\` made a comment of the end of the last source, and so of what is added to it.
  bool ends_in_comment() const { return ends_in_comment_; }
  std::shared_ptr<const Scope> scope() const { return scope_; }

  // The rest is what words work with. A word that cannot go on throws a `WordFault`.

  Stacks& stacks() { return stacks_; }
  Builder& builder() { return builder_; }
  Scanner& scanner() { return file_->scanner; }
  AssetCache& assets() { return *assets_; }
  Diagnostics& diagnostics() { return *diagnostics_; }
  Extras& extras() { return scope_->extras; }
  bool allows_missing() const { return allow_missing_; }
  /// The word that is running.
  Span word() const { return word_; }

  // Each reads the next word of the line. `what` is like "a width".
  Span argument(std::string_view what);
  std::int32_t integer_argument(std::string_view what);
  Fixed decimal_argument(std::string_view what);

  void define_constant(Span name, Value value);
  /// Reads a prefab's script, of which all but the prefab's own block is behaviour.
  void read_prefab_script(const Source& source);
  void leave_prefab_block();
  void skip_file();

  /// Passes behaviour code up to and including `end`, which may be several words.
  void skip_behaviour(std::initializer_list<std::string_view> end);
  /// Counts the current line as behaviour code.
  void count_behaviour();
  bool is_skipping() const { return file_->in_behaviour; }
  /// For a comment, a string or a definition that the file's end cuts short.
  void fail_unclosed(std::string_view missing) const;

 private:
  struct OpenFile {
    const Source* source;
    Scanner scanner{*source};
    std::vector<Step>* steps = nullptr;
    bool is_prefab_script = false;
    /// Outside the prefab block of a script, or inside a definition.
    bool in_behaviour = false;
    std::size_t faulty_line = 0;
    std::size_t counted_line = 0;
  };

  void run_file(OpenFile file);
  void run_word(Span word);
  template <class Work>
  void guarded(Work work);
  void evaluate(Span word);
  void pass_over(Span word);
  const Value* find_constant(const std::string& name) const;
  bool push_name_or_number(std::string_view word);
  void reject(std::string_view word);

  Builder builder_;
  std::shared_ptr<Scope> scope_;
  AssetCache* assets_;
  bool allow_missing_;
  Diagnostics* diagnostics_;

  Stacks stacks_;
  OpenFile* file_ = nullptr;
  Span word_;
  /// The word that put the lowest value on the stacks.
  Span first_pushed_;
  std::size_t faults_ = 0;
  int scripts_ = 0;
  bool ends_in_comment_ = false;
};

}  // namespace edkit::scene
