#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>

#include "edkit/tiled/document.hpp"

namespace edkit::tiled {

/// The tilesets and templates that the maps of a run share, so that each is parsed once. It takes
/// only files that gave no diagnostic, so every map still reports its own. Safe to share between
/// threads.
class FileCache {
 public:
  /// A file's path and kind, and the project that gave its members their types.
  using Key = std::tuple<std::string, std::string, const ProjectSettings*>;

  /// Null if it is not here.
  std::shared_ptr<const Element> tree(const Key& key) const;
  /// Does nothing once the cache is full.
  void keep(Key key, std::shared_ptr<const Element> tree);

  /// What was read from a tree that is here.
  std::optional<Tileset> tileset(const Element& tree) const;
  void keep(const Element& tree, const Tileset& tileset);

 private:
  mutable std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Element>> trees_;
  std::map<const Element*, std::shared_ptr<const Tileset>> tilesets_;
  std::size_t text_size_ = 0;
};

}  // namespace edkit::tiled
