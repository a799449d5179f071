#include "edkit/base/system/calls.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

namespace edkit::os {

bool is_terminal(Stream stream) {
  return ::isatty(static_cast<int>(stream)) != 0;
}

bool names_a_descriptor(const Path& path) {
  const std::string& name = path.system().native();
  return name == "/dev/stdin" || name == "/dev/stdout" || name == "/dev/stderr" ||
         name.starts_with("/dev/fd/");
}

std::optional<std::string> file_id(const Path& path) {
  struct stat status{};
  if (::stat(path.system().c_str(), &status) != 0) return std::nullopt;
  return fmt::format("{}:{}", status.st_dev, status.st_ino);
}

bool may_read(const Path& path) {
  return ::access(path.system().c_str(), R_OK) == 0;
}

bool may_write(const Path& path) {
  return ::access(path.system().c_str(), W_OK) == 0;
}

int process_id() {
  return ::getpid();
}

}  // namespace edkit::os
