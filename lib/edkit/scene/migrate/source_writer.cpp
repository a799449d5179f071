#include "edkit/scene/migrate/source_writer.hpp"

#include <algorithm>
#include <functional>

namespace edkit::scene {

void SourceWriter::write(const Path& path, ByteView bytes, Diagnostics& diagnostics) {
  if (files_->kind(path) == FileKind::stream) {
    files_->write(path, bytes);
    return;
  }
  const std::size_t hash = std::hash<std::string_view>{}(text_of(bytes));
  const std::string identity = files_->identity(path);
  const std::scoped_lock lock{mutex_};
  if (const auto [first, is_new] = written_.emplace(identity, hash); !is_new) {
    if (first->second == hash) return;
    diagnostics.error({}, "output-clash", "two outputs would both be named '{}'", path.string());
    return;
  }

  const bool exists = files_->is_file(path);
  const bool is_same = exists && std::ranges::equal(files_->peek(path), bytes);
  if (exists && !is_same && !force_ && !released_.contains(identity)) {
    diagnostics.error(Location::in_file(path.string()), "overwrite",
                      "the file exists with other contents; --force replaces it");
    return;
  }
  files_->make_directories(path.parent_path());
  files_->write(path, bytes, is_same ? Overwrite::input : Overwrite::source);
}

void SourceWriter::release(const Path& path) {
  const std::scoped_lock lock{mutex_};
  released_.insert(files_->identity(path));
}

}  // namespace edkit::scene
