#include "edkit/base/system_disk.hpp"

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/memory_disk.hpp"
#include "edkit/base/system/descriptor.hpp"
#include "edkit/base/text.hpp"

namespace edkit {
namespace {

class FileInput final : public Input {
 public:
  explicit FileInput(const Path& path)
      : path_(path), file_(path, Descriptor::Mode::read), size_(file_.size()) {}

  std::uint64_t size() const override { return size_; }
  void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    try {
      file_.read_at(offset, into);
    } catch (const std::system_error& error) {
      throw SystemError(Location::at_byte(path_.string(), offset), "cannot-read", "cannot read: {}",
                        describe(error.code()));
    }
  }

 private:
  Path path_;
  Descriptor file_;
  std::uint64_t size_;
};

std::string drain(const Descriptor& stream) {
  std::string contents;
  Bytes block(1 << 16);
  while (const std::size_t count = stream.read_some(block)) {
    if (contents.size() + count > limits::file_size) {
      throw std::system_error(make_error_code(std::errc::file_too_large));
    }
    contents += text_of(ByteView{block}.first(count));
  }
  return contents;
}

/// Runs one step of writing `path`, and names the file if it fails.
template <class Step>
auto writing(const Path& path, Step step) {
  try {
    return step();
  } catch (const std::system_error& error) {
    const std::string name = path == "-" ? "standard output" : "'" + path.string() + "'";
    throw SystemError({}, "cannot-write", "cannot write {}: {}", name, describe(error.code()));
  }
}

Path or_here(const Path& path) {
  return path.empty() ? "." : path;
}

/// The system would end such a name at the NUL, and so find a file with another ending.
bool holds_nul(const Path& path) {
  return path.string().find('\0') != std::string::npos;
}

/// Files of these kinds are known by their ending alone, and then quoted or copied. A link must not
/// pass off any other file, such as one that holds a password, as one of them.
void check_link(const Path& path) {
  constexpr std::array endings{".asm",  ".f",   ".iol",   ".tad",  ".tmx",   ".tmj",
                               ".yaml", ".yml", ".world", ".ldtk", ".ldtkl", ".tiled-project"};
  for (const std::string_view ending : endings) {
    if (!path.ends_with(ending) || os::link_target(path).ends_with(ending)) continue;
    throw InputError(Location::in_file(path.string()), "wrong-ending",
                     "this link leads to a file whose name does not end in '{}'", ending);
  }
}

}  // namespace

class SystemDisk::PendingOutput final : public Output {
 public:
  explicit PendingOutput(Pending& pending) : pending_(&pending) {}

  void write(ByteView bytes) override {
    writing(pending_->path, [&] { pending_->file->write(bytes); });
  }
  void close() override {
    writing(pending_->path, [&] { pending_->file->close(); });
    pending_->closed = true;
  }
  void discard() override { pending_->closed = false; }

 private:
  Pending* pending_;
};

SystemDisk::~SystemDisk() {
  // Windows keeps a folder while a file in it is open.
  files_.clear();
  remove_empty_directories();
}

FileKind SystemDisk::kind(const Path& path) const {
  if (holds_nul(path)) return FileKind::missing;
  return path == "-" ? FileKind::stream : os::kind(or_here(path));
}

std::string SystemDisk::identity(const Path& path) const {
  if (path == "-" || holds_nul(path)) return path.string();
  if (auto id = os::file_id(path)) return std::move(*id);
  return os::folded_name(resolved(absolute(path)));
}

Path SystemDisk::absolute(const Path& path) const {
  return os::absolute(or_here(path)).lexically_normal();
}

Path SystemDisk::resolved(const Path& path) const {
  return os::resolved(path);
}

std::vector<std::string> SystemDisk::list(const Path& directory) const {
  std::vector<std::string> names;
  std::error_code unlistable;
  for (const auto& entry :
       std::filesystem::directory_iterator{or_here(directory).system(), unlistable}) {
    names.push_back(Path{entry.path().filename()}.string());
  }
  std::ranges::sort(names);
  return names;
}

std::shared_ptr<const Input> SystemDisk::open(const Path& path) const {
  if (path == "-") return input_from(drain(Descriptor::duplicate(os::Stream::input)));
  if (kind(path) == FileKind::stream) return input_from(drain({path, Descriptor::Mode::read}));
  if (holds_nul(path))
    throw std::system_error(make_error_code(std::errc::no_such_file_or_directory));
  auto input = std::make_shared<FileInput>(path);
  check_link(path);
  return input;
}

void SystemDisk::make_directories(const Path& directory) {
  if (kind(directory) == FileKind::directory) return;
  const std::scoped_lock lock{mutex_};
  Path so_far;
  for (const Path& part : directory.parts()) {
    so_far = so_far / part;
    if (kind(so_far) == FileKind::directory) continue;
    if (writing(so_far, [&] { return std::filesystem::create_directory(so_far.system()); })) {
      new_directories_.push_back(so_far);
    }
  }
}

std::unique_ptr<Output> SystemDisk::create(const Path& path) {
  const bool is_stream = kind(path) == FileKind::stream;
  const std::scoped_lock lock{mutex_};
  auto file =
      writing(path, [&] { return is_stream ? stage_stream(path) : stage_regular_file(path); });
  std::list<Pending>& list = is_stream ? streams_ : files_;
  list.push_back({path, std::move(file)});
  return std::make_unique<PendingOutput>(list.back());
}

void SystemDisk::lock(const Path& directory) {
  // The run that held the lock may have made the directory, failed, and removed it again.
  for (std::string locked; locked != identity(or_here(directory));) {
    make_directories(directory);
    locked = identity(or_here(directory));
    if (const std::scoped_lock guard{mutex_}; locks_.contains(locked)) return;
    Descriptor opened = writing(directory, [&] { return Descriptor::lock(or_here(directory)); });
    const std::scoped_lock guard{mutex_};
    locks_[locked] = std::move(opened);
  }
}

void SystemDisk::commit(Unchanged unchanged) {
  const auto publish = [&](std::list<Pending>& list) {
    for (const Pending& pending : list) {
      if (pending.closed) writing(pending.path, [&] { pending.file->publish(unchanged); });
    }
    list.clear();
  };
  // Streams go first, because they are the ones likely to fail. They can also wait for ever on
  // their reader, so an interrupt must find the lock free.
  publish(streams_);
  const std::scoped_lock lock{mutex_};
  publish(files_);
  remove_empty_directories();
  locks_.clear();
}

std::unique_lock<std::mutex> SystemDisk::abandon() noexcept {
  std::unique_lock lock{mutex_};
  for (const Pending& pending : files_) pending.file->abandon();
  remove_empty_directories();
  return lock;
}

void SystemDisk::remove_empty_directories() noexcept {
  for (; !new_directories_.empty(); new_directories_.pop_back()) {
    std::error_code in_use;
    std::filesystem::remove(new_directories_.back().system(), in_use);
  }
}

}  // namespace edkit
