#include "cli/console.hpp"

#include <spdlog/details/null_mutex.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <cstdlib>
#include <system_error>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/system/descriptor.hpp"
#include "edkit/base/text.hpp"

namespace edkit::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1B[K";

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool shows_escapes(Stream stream) {
  return environment("TERM") != "dumb" && os::takes_escapes(stream);
}

/// On Windows, spdlog's own sink would add a carriage return and garble UTF-8 on a console.
class ErrorSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    Console::write(Stream::error, fmt::format("{}\n", message.payload));
  }
  void flush_() override {}
};

}  // namespace

Console::Console(std::string color, Verbosity verbosity)
    : color_(std::move(color)),
      output_is_terminal_(is_terminal(Stream::output)),
      logger_(std::make_unique<spdlog::logger>("", std::make_shared<ErrorSink>())) {
  if (verbosity == Verbosity::quiet) logger_->set_level(spdlog::level::off);
  if (verbosity == Verbosity::verbose) logger_->set_level(spdlog::level::debug);
}

Console::~Console() = default;

bool Console::has_color(Stream stream) const {
  if (color_ == "never") return false;
  // Asked even for "always", because asking is what prepares a Windows console.
  const bool is_shown = shows_escapes(stream);
  return color_ == "always" || (is_shown && environment("NO_COLOR").empty());
}

void Console::write(Stream stream, std::string_view text) {
  if (text.empty()) return;
  try {
    Descriptor::duplicate(stream).write(bytes_of(text));
  } catch (const std::system_error& error) {
    if (stream == Stream::error) return;  // there is nowhere left to complain
    throw SystemError({}, "cannot-write", "cannot write standard output: {}",
                      describe(error.code()));
  }
}

void Console::print(std::string_view text) {
  const std::scoped_lock lock{mutex_};
  wipe_progress();
  write(Stream::output, text);
}

void Console::say(std::string_view line) {
  const std::scoped_lock lock{mutex_};
  wipe_progress();
  logger_->log(spdlog::level::info, spdlog::string_view_t{printable(line)});
}

void Console::detail(std::string_view line) {
  if (!logger_->should_log(spdlog::level::debug)) return;
  say(line);
}

void Console::progress(std::size_t done, std::size_t total) {
  if (!logger_->should_log(spdlog::level::info) || !shows_escapes(Stream::error)) return;
  const std::scoped_lock lock{mutex_};
  if (done == total) {
    wipe_progress();
  } else {
    write(Stream::error, fmt::format("{}[{}/{}]", clear_line, done, total));
    progress_shown_ = true;
  }
}

void Console::wipe_progress() {
  if (std::exchange(progress_shown_, false)) write(Stream::error, clear_line);
}

}  // namespace edkit::cli
