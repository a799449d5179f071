#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "edkit/base/files.hpp"
#include "edkit/base/location.hpp"
#include "edkit/image/image.hpp"

namespace edkit::image {

/// Decodes each file once, however many maps name it and by whatever path. Once it holds as much as
/// one map may name, it keeps further images only while they are in use. Safe to share between
/// threads, which decode different files at the same time.
class ImageCache {
 public:
  explicit ImageCache(Files& files) : files_(&files) {}

  /// Throws as `read_image` does, to each caller with its own `asked_by`.
  std::shared_ptr<const Image> get(const Path& path, const Location& asked_by = {});
  /// Reads only the header, and only once.
  Size size(const Path& path, const Location& asked_by = {});

  Files& files() const { return *files_; }

 private:
  struct Entry {
    std::mutex mutex;
    Size size;
    std::weak_ptr<const Image> image;
    std::shared_ptr<const Image> kept;
  };

  Entry& entry_for(const Path& path);

  Files* files_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::atomic<std::uint64_t> decoded_pixels_ = 0;
};

}  // namespace edkit::image
