#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "edkit/base/disk.hpp"

namespace edkit {

/// Files in memory, for a program that has no use for real ones. Its working directory is `/`, and
/// a directory exists once it holds a file.
class MemoryDisk final : public Disk {
 public:
  void put(const Path& path, std::string_view contents);
  void put(const Path& path, ByteView contents) { put(path, text_of(contents)); }
  std::optional<std::string> get(const Path& path) const;

  FileKind kind(const Path& path) const override;
  std::string identity(const Path& path) const override;
  Path absolute(const Path& path) const override;
  std::vector<std::string> list(const Path& directory) const override;
  std::shared_ptr<const Input> open(const Path& path) const override;
  std::unique_ptr<Draft> create(const Path& path) override;
  bool remove(const Path& path) override;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::string> files_;
};

/// Bytes in memory as an `Input`.
std::shared_ptr<const Input> input_from(std::string contents);

}  // namespace edkit
