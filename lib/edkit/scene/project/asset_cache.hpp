#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "edkit/base/diagnostics.hpp"
#include "edkit/image/image_cache.hpp"
#include "edkit/scene/project/layout.hpp"
#include "edkit/scene/reader.hpp"

namespace edkit::scene {

/// A project's bitmaps and maps, each found and measured once however many scenes name it.
/// Safe to share between threads.
class AssetCache {
 public:
  struct Item {
    Asset asset;
    /// In pixels or cells. Empty if the file is missing or at fault.
    image::Size size;
    /// Kept, because it matters only to a job that needs the file.
    std::optional<Diagnostic> fault;
  };

  AssetCache(Path root, image::ImageCache& images)
      : locator_(std::move(root), images.files()), images_(&images) {}

  Locator& locator() { return locator_; }
  Files& files() const { return images_->files(); }

  const Item& bitmap(const std::string& path) { return look_up(path, false); }
  const Item& map(const std::string& path) { return look_up(path, true); }
  /// Announces that the scene's files are about to be written. It must come before any look-up.
  void expect(const Scene& scene);
  const TileAttributes& attributes(const std::string& sheet);

 private:
  const Item& look_up(const std::string& path, bool is_map);

  Locator locator_;
  image::ImageCache* images_;
  std::mutex mutex_;
  std::map<std::string, Item> bitmaps_;
  std::map<std::string, Item> maps_;
  std::map<std::string, TileAttributes> attributes_;
};

/// Reports each file that is needed and is missing or damaged, and leaves out of the scene whatever
/// depends on such a file.
void require_files(Scene& scene, AssetCache& assets, const ReadOptions& options,
                   Diagnostics& diagnostics);

}  // namespace edkit::scene
