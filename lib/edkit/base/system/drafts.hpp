#pragma once

#include <mutex>
#include <set>
#include <system_error>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/disk.hpp"

namespace edkit {

/// The hidden files that hold drafts, for an interrupt to remove.
struct DraftFiles {
  std::recursive_mutex mutex;
  std::set<std::string> names;
};

/// Writes a hidden sibling and renames it. A link stays a link, and its target gets the contents.
std::unique_ptr<Draft> draft_of_file(const Path& path, DraftFiles& drafts);
/// For a pipe, a device or `-`, which cannot be renamed over: holds the bytes and then sends them.
std::unique_ptr<Draft> draft_of_stream(const Path& path);

/// Runs one step of writing `path`, and names the file if the step fails.
template <class Step>
auto writing(const Path& path, Step step) {
  try {
    return step();
  } catch (const std::system_error& error) {
    const std::string name = path == "-" ? "standard output" : "'" + path.string() + "'";
    throw SystemError({}, "cannot-write", "cannot write {}: {}", name, describe(error.code()));
  }
}

}  // namespace edkit
