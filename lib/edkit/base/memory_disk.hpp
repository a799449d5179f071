#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "edkit/base/disk.hpp"

namespace edkit {

/// A disk for tests and fuzzers. Its working directory is `/`, and a directory exists once it
/// holds a file.
class MemoryDisk final : public Disk {
 public:
  void put(const Path& path, std::string_view contents);
  void put(const Path& path, ByteView contents) { put(path, text_of(contents)); }
  std::optional<std::string> get(const Path& path) const;

  FileKind kind(const Path& path) const override;
  std::string identity(const Path& path) const override;
  Path absolute(const Path& path) const override;
  Path resolved(const Path& path) const override { return absolute(path); }
  std::vector<std::string> list(const Path& directory) const override;
  std::shared_ptr<const Input> open(const Path& path) const override;
  void make_directories(const Path& /*directory*/) override {}
  std::unique_ptr<Output> create(const Path& path) override;
  void lock(const Path& /*directory*/) override {}
  void commit(Unchanged unchanged) override;

 private:
  class PendingFile;

  mutable std::mutex mutex_;
  std::map<std::string, std::string> files_;
  std::map<std::string, std::string> closed_;
};

/// Bytes in memory as an `Input`.
std::shared_ptr<const Input> input_from(std::string contents);

}  // namespace edkit
