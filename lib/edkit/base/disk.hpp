#pragma once

#include <cstdint>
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

/// A file being written. Nobody sees it until it is closed and then committed.
class Output {
 public:
  virtual ~Output() = default;
  virtual void write(ByteView bytes) = 0;
  virtual void close() = 0;
  /// Keeps it from being committed, even if it has been closed.
  virtual void discard() {}
};

enum class FileKind : std::uint8_t {
  missing,
  file,
  directory,
  /// A pipe, a device, or `-` for standard input or output.
  stream,
};

/// Whether an output that already has the new contents is written again.
enum class Unchanged : std::uint8_t { keep, rewrite };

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
  /// With the links followed, as far as they lead to something.
  virtual Path resolved(const Path& path) const = 0;
  /// The names in a directory, sorted; none if it cannot be listed.
  virtual std::vector<std::string> list(const Path& directory) const = 0;
  virtual std::shared_ptr<const Input> open(const Path& path) const = 0;

  /// They are removed again if they get no output.
  virtual void make_directories(const Path& directory) = 0;
  virtual std::unique_ptr<Output> create(const Path& path) = 0;
  /// Waits for any other run that has locked the directory, and holds it until the next commit. The
  /// directory is made if need be.
  virtual void lock(const Path& directory) = 0;
  /// Puts every closed output in place.
  virtual void commit(Unchanged unchanged) = 0;
};

}  // namespace edkit
