#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "edkit/base/system/calls.hpp"

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming): the name is spdlog's
}

namespace edkit::cli {

using os::Stream;

enum class Verbosity : std::uint8_t { quiet, normal, verbose };

/// The standard streams: colour, logging and the progress line. Safe to share between threads.
class Console {
 public:
  /// `color` is "auto", "always" or "never".
  Console(std::string color, Verbosity verbosity);
  ~Console();

  bool output_is_terminal() const { return output_is_terminal_; }
  bool has_color(Stream stream) const;

  /// Throws a `SystemError` if standard output does not take it.
  static void write(Stream stream, std::string_view text);
  void print(std::string_view text);
  void say(std::string_view line);
  void detail(std::string_view line);
  /// Shown only on a terminal, and wiped when `done` reaches `total`.
  void progress(std::size_t done, std::size_t total);

 private:
  void wipe_progress();

  std::string color_;
  bool output_is_terminal_;
  std::unique_ptr<spdlog::logger> logger_;
  std::mutex mutex_;
  bool progress_shown_ = false;
};

}  // namespace edkit::cli
