#include "edkit/image/image_cache.hpp"

#include "edkit/base/limits.hpp"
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
  if (auto known = entry.image.lock()) return known;
  auto image = std::make_shared<const Image>(read_image(*files_, path, asked_by));
  entry.image = image;
  entry.size = image->size();
  decoded_pixels_ += entry.size.area();
  if (decoded_pixels_ <= limits::map_image_pixels) entry.kept = image;
  return image;
}

Size ImageCache::size(const Path& path, const Location& asked_by) {
  Entry& entry = entry_for(path);
  const std::scoped_lock lock{entry.mutex};
  if (entry.size.empty()) entry.size = read_image_size(*files_, path, asked_by);
  return entry.size;
}

}  // namespace edkit::image
