#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "edkit/inspect/diff/marks.hpp"
#include "edkit/inspect/lines.hpp"
#include "edkit/inspect/summaries.hpp"
#include "edkit/tiled/draw/drawing.hpp"

/// The steps of a comparison, in their order.
namespace edkit::inspect {

/// The two versions of a map, a scene or a world. An added or removed map has only one version.
struct Pair {
  std::optional<formats::Entry> before;
  std::optional<formats::Entry> after;
};

struct Pairing {
  /// In the order of the new side, and then the maps that were removed.
  std::vector<Pair> pairs;
  /// If false, each input is a single map, whatever it is called, or there are no pairs.
  bool is_by_name = false;
};

/// Finds what to compare with what. With `for_picture`, several maps on a side are an `InputError`.
Pairing pair_inputs(const Path& before, const Path& after, bool for_picture,
                    formats::Loader& loader, Diagnostics& diagnostics);

/// Finds what was repainted. Only files whose bytes differ are decoded. A map that serves as an
/// image is drawn.
class ArtComparer {
 public:
  explicit ArtComparer(image::ImageCache& images) : images_(&images), map_images_(images, {}) {}

  /// An image that cannot be read differs from any file with other bytes.
  bool differ(const Artwork& before, const Artwork& after);

 private:
  bool differ(const Cutout& before, const Cutout& after);
  bool have_same_bytes(const Path& before, const Path& after);
  /// Null if the image cannot be read.
  std::shared_ptr<const image::Image> pixels_of(const Cutout& cutout);

  image::ImageCache* images_;
  tiled::MapImages map_images_;
  std::map<std::pair<Path, Path>, bool> same_bytes_;
  std::set<Path> unreadable_;
  /// Embedded images, by their base64 text.
  std::map<std::string, std::shared_ptr<const image::Image>, std::less<>> embedded_;
};

/// Lists what differs between two maps. `prefix` starts each heading. `marks` may be null.
Differences list_differences(const Contents& before, const Contents& after, std::string_view prefix,
                             ArtComparer& art, Lines& lines, Marks* marks);

/// What a review says of one map, scene or world.
struct Reviewed {
  std::string name;
  /// Empty if the map could not be compared.
  std::optional<Change> change;
  Differences found;
  /// The start of its list of differences.
  Lines::Excerpt list;
  /// A path from the summary's folder. Empty if the map has no picture.
  Path picture;
};

/// A summary that fits in a comment on a pull request. Nothing from a map becomes markup.
std::string markdown_of(std::span<const Reviewed> maps);

}  // namespace edkit::inspect
