#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace edkit::cli {

/// A bad command line. The exit status is 2.
class UsageError : public std::runtime_error {
 public:
  template <class... Args>
  explicit UsageError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace edkit::cli
