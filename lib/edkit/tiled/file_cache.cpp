#include "edkit/tiled/file_cache.hpp"

#include "edkit/base/limits.hpp"

namespace edkit::tiled {

std::shared_ptr<const Element> FileCache::tree(const Key& key) const {
  const std::scoped_lock lock{mutex_};
  const auto found = trees_.find(key);
  return found == trees_.end() ? nullptr : found->second;
}

void FileCache::keep(Key key, std::shared_ptr<const Element> tree) {
  // A tree takes about ten times the memory of its text.
  constexpr std::size_t budget = 4 * limits::mebibyte;
  const std::size_t size = tree->at.source->text().size();
  const std::scoped_lock lock{mutex_};
  if (text_size_ + size > budget || !trees_.emplace(std::move(key), tree).second) return;
  text_size_ += size;
  tilesets_[tree.get()] = nullptr;
}

std::optional<Tileset> FileCache::tileset(const Element& tree) const {
  std::unique_lock lock{mutex_};
  const auto found = tilesets_.find(&tree);
  if (found == tilesets_.end() || !found->second) return std::nullopt;
  const auto kept = found->second;
  lock.unlock();
  return *kept;
}

void FileCache::keep(const Element& tree, const Tileset& tileset) {
  const std::scoped_lock lock{mutex_};
  const auto found = tilesets_.find(&tree);
  if (found != tilesets_.end() && !found->second)
    found->second = std::make_shared<const Tileset>(tileset);
}

}  // namespace edkit::tiled
