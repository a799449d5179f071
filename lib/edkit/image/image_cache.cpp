#include "edkit/image/image_cache.hpp"

#include "edkit/image/decode.hpp"

namespace edkit::image {

ImageCache::Entry& ImageCache::entry_for(const Path& path) {
  const std::string key = files_->identity(path);
  const std::scoped_lock lock{mutex_};
  return entries_[key];
}

std::shared_ptr<const Image> ImageCache::get(const Path& path, const Location& asked_by) {
  Entry& entry = entry_for(path);
  const std::scoped_lock lock{entry.mutex};
  if (!entry.image) {
    entry.image = std::make_shared<const Image>(read_image(*files_, path, asked_by));
    entry.size = entry.image->size();
  }
  return entry.image;
}

Size ImageCache::size(const Path& path, const Location& asked_by) {
  Entry& entry = entry_for(path);
  const std::scoped_lock lock{entry.mutex};
  if (entry.size.empty()) entry.size = read_image_size(*files_, path, asked_by);
  return entry.size;
}

}  // namespace edkit::image
