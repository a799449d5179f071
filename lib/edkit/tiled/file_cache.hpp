#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>

#include "edkit/tiled/document.hpp"

namespace edkit::tiled {

/// The file of a tileset or a template.
struct SharedFile {
  std::shared_ptr<const Element> root;
  /// Empty for a template.
  Tileset tileset;
};

/// The tilesets and templates that the maps of a run share, so that each is read once. Safe to
/// share between threads.
class FileCache {
 public:
  /// A file's path and kind, and the project that gave the file's class members their types.
  using Key = std::tuple<std::string, std::string, const ProjectSettings*>;

  /// Null if the file is not in the cache.
  std::shared_ptr<const SharedFile> find(const Key& key) const;
  /// Does nothing once the cache is full.
  void keep(Key key, const std::shared_ptr<const SharedFile>& file);

 private:
  mutable std::mutex mutex_;
  std::map<Key, std::shared_ptr<const SharedFile>> files_;
  std::size_t text_size_ = 0;
};

}  // namespace edkit::tiled
