#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "edkit/base/path.hpp"

/// What the standard library cannot ask of a system. Each system has a folder beside this one that
/// implements this header, descriptor.hpp and interrupt_guard.hpp.
namespace edkit::os {

enum class Stream : std::uint8_t { input = 0, output = 1, error = 2 };

bool is_terminal(Stream stream);

/// Whether a path stands for a stream that the caller opened, like `/dev/stdout`.
bool names_a_descriptor(const Path& path);

/// Equal for all the names of one file, and empty if there is no such file.
std::optional<std::string> file_id(const Path& path);

bool may_read(const Path& path);
bool may_write(const Path& path);

int process_id();

}  // namespace edkit::os
