#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"

namespace edkit::scene {

/// Writes the kinds of file that people also edit: scripts, maps, sheets. One that exists with
/// other contents is the error `overwrite`, unless `force` is set. Many scenes may write the same
/// contents to one path. Folders are made as needed. Safe to share between threads.
class SourceWriter {
 public:
  SourceWriter(Files& files, bool force) : files_(&files), force_(force) {}

  void write(const Path& path, ByteView bytes, Diagnostics& diagnostics);
  void write(const Path& path, std::string_view text, Diagnostics& diagnostics) {
    write(path, bytes_of(text), diagnostics);
  }

  /// Lets `path` be replaced: it is an output that the user named, and holds nobody's work.
  void release(const Path& path);
  Files& files() const { return *files_; }

 private:
  Files* files_;
  bool force_;
  std::mutex mutex_;
  /// A hash of the contents, by the file's identity.
  std::map<std::string, std::size_t> written_;
  std::set<std::string> released_;
};

}  // namespace edkit::scene
