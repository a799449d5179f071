#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"

namespace edkit::cli {

class Console;

/// What a tool's body works with. When the body returns with no error among the diagnostics, the
/// outputs are committed.
class Job {
 public:
  struct Options {
    unsigned threads = 1;
    bool strict = false;
    bool keep_going = false;
    bool force = false;
  };

  Job(Files& files, Diagnostics& diagnostics, Console& console, Options options)
      : files_(&files), diagnostics_(&diagnostics), console_(&console), options_(options) {}

  Files& files() const { return *files_; }
  Diagnostics& diagnostics() const { return *diagnostics_; }
  /// From `--jobs`, or else the number of cores.
  unsigned threads() const { return options_.threads; }

  bool is_strict() const { return options_.strict; }
  bool is_forced() const { return options_.force; }

  /// Runs `work` for each index in parallel, with a progress line on a terminal. An `InputError`
  /// ends only its own item. Diagnostics come out in the order of the items.
  void for_each(std::size_t count,
                const std::function<void(std::size_t, Diagnostics&)>& work) const;

  /// The same with an item for each output, which is dropped if the item fails. Then it calls
  /// `keep_going`.
  void for_each_output(std::span<const Destination> targets,
                       const std::function<void(std::size_t, Diagnostics&)>& work);
  /// With `--keep-going`, the errors so far hold back no output that is left.
  void keep_going();
  /// Whether these hold an error, or with `--strict` a warning.
  bool fails(const Diagnostics& found) const { return faults_in(found) > 0; }
  /// Whether the outputs that are left would be committed.
  bool may_write() const { return faults_in(*diagnostics_) == faults_passed_over_; }
  /// Checks the outputs against the rule for replacing files. With `--keep-going`, one that is
  /// refused holds back no other.
  void review_outputs();

  /// Writes to standard output at once, whatever happens later. Pass text from files through
  /// `printable` first.
  void print(std::string_view text) const;
  /// For a tool that reports findings: this run has another product, so they go to standard error.
  void reserve_output() { output_reserved_ = true; }
  bool output_reserved() const { return output_reserved_; }
  bool output_is_terminal() const;
  bool output_has_color() const;
  /// A line on standard error, unless `--quiet`.
  void say(std::string_view line) const;
  /// As `say`, but after the diagnostics, and not after JSON or SARIF.
  void say_last(std::string line) { last_line_ = std::move(line); }
  const std::string& last_line() const { return last_line_; }
  /// A line on standard error, with `--verbose`.
  void detail(std::string_view line) const;

  /// Exit with status 1 and still commit the outputs, as for a difference or a failed test.
  void answer_no() { answered_no_ = true; }
  bool answered_no() const { return answered_no_; }

 private:
  std::size_t faults_in(const Diagnostics& found) const;

  Files* files_;
  Diagnostics* diagnostics_;
  Console* console_;
  Options options_;
  std::size_t faults_passed_over_ = 0;
  std::string last_line_;
  bool answered_no_ = false;
  bool output_reserved_ = false;
};

}  // namespace edkit::cli
