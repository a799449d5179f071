#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/base/path.hpp"

namespace edkit {

/// A file open for reading. Safe to share between threads.
class Input {
 public:
  virtual ~Input() = default;
  virtual std::uint64_t size() const = 0;
  /// Fills `into`, which must not reach past `size()`.
  virtual void read(std::uint64_t offset, std::span<std::uint8_t> into) const = 0;
};

/// Calls `use(offset, bytes)` for each block, so that a large file is never in memory whole.
template <class File, class Use>
void for_each_block(const File& file, Use use) {
  Bytes block;
  for (std::uint64_t at = 0, size = file.size(); at < size; at += block.size()) {
    block.resize(std::min<std::uint64_t>(1 << 16, size - at));
    file.read(at, block);
    use(at, block);
  }
}

/// A file being written. Nobody sees it until it is closed and then committed.
class Output {
 public:
  virtual ~Output() = default;
  virtual void write(ByteView bytes) = 0;
  virtual void close() = 0;
};

/// Whether a file that already has the new contents is written again.
enum class Unchanged : std::uint8_t { keep, rewrite };

/// New contents for a file. They vanish with this object unless they have been published.
class Draft : public Output {
 public:
  /// Replaces the file in one step. Returns false if the file was kept.
  virtual bool publish(Unchanged unchanged) = 0;
};

enum class FileKind : std::uint8_t {
  missing,
  file,
  directory,
  /// A pipe, a device, or `-` for standard input or output.
  stream,
};

/// Storage, without policy: `Files` adds that. Safe to share between threads.
/// A refusal to read is a `std::system_error`, and a refusal to write a `SystemError`.
class Disk {
 public:
  virtual ~Disk() = default;

  virtual FileKind kind(const Path& path) const = 0;
  /// Equal for two paths to one file, whether or not it exists yet.
  virtual std::string identity(const Path& path) const = 0;
  /// In normal form. Does not touch the file, and leaves links as they are.
  virtual Path absolute(const Path& path) const = 0;
  /// Absolute, and with every link followed.
  virtual Path resolved(const Path& path) const { return absolute(path); }
  virtual bool is_link(const Path& /*path*/) const { return false; }
  /// The names in a directory, sorted.
  virtual std::vector<std::string> list(const Path& directory) const = 0;
  virtual std::shared_ptr<const Input> open(const Path& path) const = 0;

  /// A directory that gets no file is removed again.
  virtual void make_directories(const Path& /*directory*/) {}
  /// The draft must not outlive the disk.
  virtual std::unique_ptr<Draft> create(const Path& path) = 0;
  /// Returns false for a directory that is not empty.
  virtual bool remove(const Path& path) = 0;
  /// Sets a file's time stamp to the present.
  virtual void touch(const Path& /*path*/) {}
  /// Waits for any other run that has locked the directory, and holds the lock until the next
  /// commit. The directory is made if need be.
  virtual void lock(const Path& /*directory*/) {}
  /// Runs `changes` to their end even if the process is interrupted, and then gives up the locks.
  virtual void commit(const std::function<void()>& changes) { changes(); }
};

}  // namespace edkit
