#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "edkit/base/disk.hpp"
#include "edkit/base/text.hpp"

namespace edkit::inspect {

/// Writes lines that quote files: none can break its line or send the terminal a command.
class Lines {
 public:
  explicit Lines(Output& output) : output_(&output) {}

  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    constexpr std::size_t batch = 1 << 16;
    pending_ += printable(fmt::format(format, std::forward<Args>(args)...));
    pending_ += '\n';
    if (pending_.size() >= batch) flush();
  }

  void close() {
    flush();
    output_->close();
  }

 private:
  void flush() {
    output_->write(bytes_of(pending_));
    pending_.clear();
  }

  Output* output_;
  std::string pending_;
};

}  // namespace edkit::inspect
