#include <algorithm>

#include "edkit/inspect/diff/steps.hpp"
#include "edkit/map/tiling.hpp"
#include "edkit/tiled/decoded.hpp"

namespace edkit::inspect {
namespace {

using image::Image;
using image::Rect;

/// The part of the cutout that lies in the image.
Rect area_in(const Image& image, const Cutout& cutout) {
  Rect area = cutout.part;
  if (area.width == 0) area.width = image.width();
  if (area.height == 0) area.height = image.height();
  if (cutout.tile) {
    area =
        map::Tiling{area.size(), area.origin(), cutout.spacing}.rect_of(*cutout.tile, image.size());
  }
  return intersection(area, image.bounds());
}

bool have_same_pixels(const Image& a, Rect in_a, const Image& b, Rect in_b) {
  if (in_a.size() != in_b.size()) return false;
  for (int y = 0; y < in_a.height; ++y) {
    const auto first = a.row(in_a.y + y).begin() + in_a.x;
    if (!std::equal(first, first + in_a.width, b.row(in_b.y + y).begin() + in_b.x)) return false;
  }
  return true;
}

}  // namespace

bool ArtComparer::differ(const Artwork& before, const Artwork& after) {
  for (std::size_t index = 0; index < std::min(before.size(), after.size()); ++index) {
    // A frame that shows another tile is a change to the animation, and is listed as such.
    if (before[index].tile == after[index].tile && differ(before[index], after[index])) return true;
  }
  return false;
}

bool ArtComparer::differ(const Cutout& before, const Cutout& after) {
  const bool are_files = before.embedded == nullptr && after.embedded == nullptr;
  if (are_files) {
    // A map that is used as an image also changes with its own sheets.
    if (have_same_bytes(before.file, after.file) && !tiled::is_map_image(after.file)) return false;
  } else if (before.embedded != nullptr && after.embedded != nullptr && !after.embedded->decoded) {
    if (before.embedded->content() == after.embedded->content()) return false;
  }
  const auto old = pixels_of(before);
  const auto now = pixels_of(after);
  if (!old || !now) return old != now || !are_files || !have_same_bytes(before.file, after.file);
  return !have_same_pixels(*old, area_in(*old, before), *now, area_in(*now, after));
}

bool ArtComparer::have_same_bytes(const Path& before, const Path& after) {
  const auto [known, is_new] = same_bytes_.try_emplace({before, after}, true);
  Files& files = images_->files();
  if (is_new && files.identity(before) != files.identity(after)) {
    for (const Path& file : {before, after}) {
      // Opening the file makes it an input of the run, which no output may replace.
      Diagnostics{}.attempt([&] { files.open(file, Location::in_file(file.string())); });
    }
    known->second = files.peek(before) == files.peek(after);
  }
  return known->second;
}

std::shared_ptr<const Image> ArtComparer::pixels_of(const Cutout& cutout) {
  std::shared_ptr<const Image> pixels;
  Diagnostics unwanted;
  if (cutout.embedded != nullptr) {
    if (cutout.embedded->decoded) return tiled::embedded_pixels(*cutout.embedded, {});
    const std::string_view text = cutout.embedded->content();
    if (const auto known = embedded_.find(text); known != embedded_.end()) return known->second;
    unwanted.attempt([&] { pixels = tiled::embedded_pixels(*cutout.embedded, {}); });
    embedded_.emplace(text, pixels);
  } else if (!unreadable_.contains(cutout.file)) {
    const Location where = Location::in_file(cutout.file.string());
    if (!unwanted.attempt([&] { pixels = map_images_.get(cutout.file, where, unwanted); })) {
      unreadable_.insert(cutout.file);
    }
  }
  return pixels;
}

}  // namespace edkit::inspect
