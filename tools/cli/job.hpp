#pragma once

#include <string_view>
#include <utility>

#include "cli/console.hpp"
#include "edkit/edkit.hpp"

namespace edkit::cli {

/// What a tool's body works with: the toolkit, and a console. The outputs are committed when the
/// body returns.
class Job : public Toolkit {
 public:
  Job(Disk& disk, RunOptions options, Console& console)
      : Toolkit(disk, std::move(options)), console_(&console) {}

  /// Writes to standard output at once, whatever happens later. Pass text from files through
  /// `printable` first.
  void print(std::string_view text) const { console_->print(text); }
  /// A line on standard error, unless `--quiet`.
  void say(std::string_view line) const { console_->say(line); }
  bool output_is_terminal() const { return console_->output_is_terminal(); }
  bool output_has_color() const { return console_->has_color(Stream::output); }

  /// For a tool that reports findings: this run has another product, so they go to standard error.
  void reserve_output() { output_reserved_ = true; }
  bool output_reserved() const { return output_reserved_; }
  /// Exit with status 1 and still commit the outputs, as for a difference or a failed test.
  void answer_no() { answered_no_ = true; }
  bool answered_no() const { return answered_no_; }

 private:
  Console* console_;
  bool answered_no_ = false;
  bool output_reserved_ = false;
};

/// For the options `-o` and `--out-dir`. With neither, the target is `usual`.
Target target_of(const std::optional<std::string>& file, const std::optional<std::string>& folder,
                 const Path& usual = {});

/// What `--explain` prints for a rule, or with no rule what `--list-rules` prints.
template <class Rulebook>
std::string rule_help(const Rulebook& book, const std::optional<std::string>& id) {
  if (!id) return book.list();
  const auto* rule = book.find(*id);
  if (rule == nullptr) throw UsageError("{}", book.no_such_rule(*id));
  return book.explain(*rule);
}

}  // namespace edkit::cli
