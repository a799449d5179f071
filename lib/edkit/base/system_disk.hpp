#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "edkit/base/disk.hpp"
#include "edkit/base/system/descriptor.hpp"
#include "edkit/base/system/staged_file.hpp"

namespace edkit {

/// The real file system. Whatever is not committed is gone once this is destroyed.
class SystemDisk final : public Disk {
 public:
  ~SystemDisk() override;

  FileKind kind(const Path& path) const override;
  std::string identity(const Path& path) const override;
  Path absolute(const Path& path) const override;
  Path resolved(const Path& path) const override;
  std::vector<std::string> list(const Path& directory) const override;
  std::shared_ptr<const Input> open(const Path& path) const override;
  void make_directories(const Path& directory) override;
  std::unique_ptr<Output> create(const Path& path) override;
  void lock(const Path& directory) override;
  void commit(Unchanged unchanged) override;

  /// Removes every trace of the uncommitted outputs. For an interrupt: the lock that it returns
  /// keeps other threads from starting new ones.
  std::unique_lock<std::mutex> abandon() noexcept;

 private:
  struct Pending {
    Path path;
    std::unique_ptr<StagedFile> file;
    bool closed = false;
  };
  class PendingOutput;

  void remove_empty_directories() noexcept;

  std::mutex mutex_;
  std::list<Pending> files_;
  std::list<Pending> streams_;
  std::vector<Path> new_directories_;
  /// By the identity of each directory.
  std::map<std::string, Descriptor> locks_;
};

}  // namespace edkit
