#pragma once

#include "edkit/base/bytes.hpp"
#include "edkit/base/disk.hpp"
#include "edkit/base/system/descriptor.hpp"

namespace edkit {

/// The contents of an output, kept aside until they replace the target in one step.
/// Every failure is a `std::system_error`.
class StagedFile {
 public:
  virtual ~StagedFile() = default;

  virtual void write(ByteView bytes) = 0;
  virtual void close() = 0;
  virtual void publish(Unchanged unchanged) = 0;
  /// Removes what is on the disk. Another thread may still be writing.
  virtual void abandon() noexcept = 0;
};

/// Writes a hidden sibling and renames it. A link stays a link, and its target gets the contents.
std::unique_ptr<StagedFile> stage_regular_file(const Path& path);
/// For a pipe, a device or `-`, which cannot be renamed over: holds the bytes and then sends them.
std::unique_ptr<StagedFile> stage_stream(const Path& path);

}  // namespace edkit
