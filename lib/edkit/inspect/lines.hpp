#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>
#include <vector>

#include "edkit/base/disk.hpp"
#include "edkit/base/text.hpp"

namespace edkit::inspect {

/// Writes lines that quote files. Quoted text cannot break a line or send the terminal a command.
class Lines {
 public:
  /// The first lines of one map's list, and the number of lines after them.
  struct Excerpt {
    static constexpr std::size_t most_lines = 40;

    std::vector<std::string> lines;
    std::size_t omitted = 0;
  };

  /// Without an output, only the excerpts are kept.
  explicit Lines(std::unique_ptr<Output> output) : output_(std::move(output)) {}

  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    constexpr std::size_t batch = 1 << 16;
    std::string line = printable(fmt::format(format, std::forward<Args>(args)...));
    pending_.append(line) += '\n';
    if (pending_.size() >= batch) flush();
    if (excerpt_.lines.size() < Excerpt::most_lines) {
      excerpt_.lines.push_back(std::move(line));
    } else {
      ++excerpt_.omitted;
    }
  }

  /// An excerpt of the lines that were added since the last call.
  Excerpt take_excerpt() { return std::exchange(excerpt_, {}); }

  void close() {
    flush();
    if (output_) output_->close();
  }

 private:
  void flush() {
    if (output_) output_->write(bytes_of(pending_));
    pending_.clear();
  }

  std::unique_ptr<Output> output_;
  std::string pending_;
  Excerpt excerpt_;
};

}  // namespace edkit::inspect
