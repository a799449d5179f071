#include "edkit/base/memory_disk.hpp"

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

namespace edkit {
namespace {

class MemoryInput final : public Input {
 public:
  explicit MemoryInput(std::string contents) : contents_(std::move(contents)) {}

  std::uint64_t size() const override { return contents_.size(); }
  void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    std::ranges::copy(bytes_of(contents_).subspan(offset, into.size()), into.begin());
  }

 private:
  std::string contents_;
};

class MemoryDraft final : public Draft {
 public:
  MemoryDraft(MemoryDisk& disk, Path path) : disk_(&disk), path_(std::move(path)) {}

  void write(ByteView bytes) override { contents_ += text_of(bytes); }
  void close() override {}
  bool publish(Unchanged /*unchanged*/) override {
    disk_->put(path_, contents_);
    return true;
  }

 private:
  MemoryDisk* disk_;
  Path path_;
  std::string contents_;
};

std::string as_prefix(std::string directory) {
  if (!directory.ends_with('/')) directory += '/';
  return directory;
}

}  // namespace

std::shared_ptr<const Input> input_from(std::string contents) {
  return std::make_shared<MemoryInput>(std::move(contents));
}

void MemoryDisk::put(const Path& path, std::string_view contents) {
  const std::scoped_lock lock{mutex_};
  files_[identity(path)] = contents;
}

std::optional<std::string> MemoryDisk::get(const Path& path) const {
  const std::scoped_lock lock{mutex_};
  const auto found = files_.find(identity(path));
  if (found == files_.end()) return std::nullopt;
  return found->second;
}

FileKind MemoryDisk::kind(const Path& path) const {
  const std::scoped_lock lock{mutex_};
  const std::string name = identity(path);
  if (files_.contains(name)) return FileKind::file;
  const std::string prefix = as_prefix(name);
  const auto inside = files_.lower_bound(prefix);
  const bool holds_files = inside != files_.end() && inside->first.starts_with(prefix);
  return holds_files ? FileKind::directory : FileKind::missing;
}

std::string MemoryDisk::identity(const Path& path) const {
  return absolute(path).string();
}

Path MemoryDisk::absolute(const Path& path) const {
  return ("/" / path).lexically_normal();
}

std::vector<std::string> MemoryDisk::list(const Path& directory) const {
  const std::scoped_lock lock{mutex_};
  const std::string prefix = as_prefix(identity(directory));
  std::set<std::string> names;
  for (auto file = files_.lower_bound(prefix);
       file != files_.end() && file->first.starts_with(prefix); ++file) {
    const std::string below = file->first.substr(prefix.size());
    names.insert(below.substr(0, below.find('/')));
  }
  return {names.begin(), names.end()};
}

std::shared_ptr<const Input> MemoryDisk::open(const Path& path) const {
  auto contents = get(path);
  if (!contents) throw std::system_error(make_error_code(std::errc::no_such_file_or_directory));
  return input_from(std::move(*contents));
}

std::unique_ptr<Draft> MemoryDisk::create(const Path& path) {
  return std::make_unique<MemoryDraft>(*this, path);
}

bool MemoryDisk::remove(const Path& path) {
  const std::scoped_lock lock{mutex_};
  return files_.erase(identity(path)) > 0;
}

}  // namespace edkit
