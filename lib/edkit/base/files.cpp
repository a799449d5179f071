#include "edkit/base/files.hpp"

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"

namespace edkit {
namespace {

bool is_lfs_pointer(const Input& input) {
  constexpr std::string_view signature = "version https://git-lfs";
  constexpr std::uint64_t largest_pointer = 1024;
  if (input.size() < signature.size() || input.size() > largest_pointer) return false;
  std::array<std::uint8_t, signature.size()> start{};
  input.read(0, start);
  return text_of(start) == signature;
}

InputError too_large(const Location& asked_by, const std::string& name) {
  return {asked_by, "limit", "'{}' is larger than the limit of {} MiB for one file", name,
          limits::file_size / limits::mebibyte};
}

}  // namespace

Files::Files(Disk& disk, OutputRules rules)
    : disk_(&disk), outputs_(disk, rules, [this](const std::string& identity) {
        const std::scoped_lock lock{mutex_};
        return input_identities_.contains(identity);
      }) {}

FileKind Files::kind(const Path& path) const {
  std::string name = path.string();
  const std::scoped_lock lock{known_mutex_};
  if (regular_files_.contains(name)) return FileKind::file;
  const FileKind found = disk_->kind(path);
  if (found == FileKind::file) regular_files_.try_emplace(std::move(name));
  return found;
}

std::string Files::identity(const Path& path) const {
  const std::scoped_lock lock{known_mutex_};
  const auto known = regular_files_.find(path.string());
  if (known == regular_files_.end()) return disk_->identity(path);
  if (known->second.empty()) known->second = disk_->identity(path);
  return known->second;
}

std::vector<std::string> Files::list(const Path& directory) const {
  const std::scoped_lock lock{known_mutex_};
  const auto [known, is_new] = listings_.try_emplace(directory.string());
  try {
    if (is_new) known->second = disk_->list(directory);
    return known->second;
  } catch (const std::system_error&) {
    return {};
  }
}

std::vector<std::string> Files::search(const Path& directory) const {
  const Path name = directory.empty() ? "." : directory.without_last_slash();
  try {
    std::vector<std::string> names = disk_->list(directory);
    const std::scoped_lock lock{mutex_};
    input_paths_.insert(name);
    return names;
  } catch (const std::system_error& error) {
    throw InputError(Location::in_file(name.string()), "cannot-read",
                     "cannot search this folder: {}", describe(error.code()));
  }
}

void Files::lock(const Path& directory) {
  disk_->lock(directory);
  // The run that held the lock may have replaced any file.
  const std::scoped_lock lock{known_mutex_};
  regular_files_.clear();
  listings_.clear();
}

void Files::forget() {
  const std::scoped_lock lock{known_mutex_, sources_mutex_, mutex_};
  regular_files_.clear();
  listings_.clear();
  input_identities_.clear();
  sources_by_identity_.clear();
}

std::string Files::name_of(const Path& path) const {
  return path == "-" ? standard_input_name_ : path.string();
}

Path Files::place_of(const Path& path) const {
  return path == "-" && standard_input_name_ != nameless_input ? Path{standard_input_name_} : path;
}

std::shared_ptr<const Input> Files::open_input(const Path& path, const Location& asked_by) {
  const FileKind found = path.empty() ? FileKind::missing : kind(path);
  if (found == FileKind::directory) {
    throw InputError(asked_by, "cannot-read", "'{}' is a directory, not a file", name_of(path));
  }
  if (found == FileKind::stream && !asked_by.file.empty()) {
    throw InputError(asked_by, "cannot-read", "'{}' is not a regular file", path.string());
  }
  const std::string key = identity(path);
  const std::scoped_lock lock{mutex_};
  if (found == FileKind::stream) {
    auto& stream = streams_[key];
    if (!stream) stream = disk_->open(path);
    return stream;
  }
  auto input = disk_->open(path);
  input_paths_.insert(path);
  input_identities_.insert(key);
  return input;
}

std::shared_ptr<const Input> Files::open(const Path& path, const Location& asked_by) {
  try {
    auto input = open_input(path, asked_by);
    if (is_lfs_pointer(*input)) {
      throw InputError(asked_by, "lfs-pointer",
                       "'{}' is a Git LFS pointer, not the file itself; run 'git lfs pull'",
                       name_of(path));
    }
    return input;
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::file_too_large) throw too_large(asked_by, name_of(path));
    const bool missing = error.code() == std::errc::no_such_file_or_directory;
    throw InputError(asked_by, missing ? "missing-file" : "cannot-read", "cannot read '{}': {}",
                     name_of(path), describe(error.code()));
  }
}

template <class Buffer>
Buffer Files::read_whole(const Path& path, const Location& asked_by) {
  const auto input = open(path, asked_by);
  if (input->size() > limits::file_size) throw too_large(asked_by, name_of(path));
  Buffer buffer(input->size(), 0);
  input->read(0, {reinterpret_cast<std::uint8_t*>(buffer.data()), buffer.size()});
  return buffer;
}

Bytes Files::read(const Path& path, const Location& asked_by) {
  return read_whole<Bytes>(path, asked_by);
}

Bytes Files::peek(const Path& path) const {
  if (!is_file(path)) return {};
  try {
    const auto input = disk_->open(path);
    Bytes contents(std::min(input->size(), limits::file_size));
    input->read(0, contents);
    return contents;
  } catch (const std::system_error&) {
    return {};
  }
}

const Source& Files::read_source(const Path& path, const Location& asked_by,
                                 std::string (*to_utf8)(std::string)) {
  const std::string key = identity(path);
  const std::scoped_lock lock{sources_mutex_};
  const Source*& source = sources_by_identity_[key];
  if (source == nullptr) {
    auto text = read_whole<std::string>(path, asked_by);
    if (to_utf8 != nullptr) text = to_utf8(std::move(text));
    check_not_utf16(text, name_of(path));
    source = &sources_.emplace_back(name_of(path), std::move(text));
  }
  return *source;
}

void check_not_utf16(std::string_view text, const std::string& file) {
  if (!is_utf16(text)) return;
  throw InputError(Location::in_file(file), "text-encoding",
                   "the file is saved as UTF-16; save it as UTF-8");
}

std::vector<Path> Files::inputs() const {
  const std::scoped_lock lock{mutex_};
  return {input_paths_.begin(), input_paths_.end()};
}

}  // namespace edkit
