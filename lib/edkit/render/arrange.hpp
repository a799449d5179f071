#pragma once

#include <mutex>
#include <set>
#include <string>

#include "edkit/map/map.hpp"
#include "edkit/render/options.hpp"

/// Applies the options that choose what a picture shows.
namespace edkit::render {

/// The map as the options show it: the chosen layers and objects with no groups left, each where
/// the camera sees it, and then the overlays. The animations are stopped at their frames, unless
/// the picture is animated. A name that the map lacks chooses nothing.
map::Map arrange(map::Map map, const Options& options);

/// A name that the map lacks is an `InputError`. A name that shows only shapes is a warning,
/// unless the options draw shapes.
void check_names(const map::Map& map, const Options& options, Diagnostics& diagnostics);

/// Lets one set of options serve many maps: a name need not be in each map, but must be
/// in at least one map. Safe to share between threads.
class SharedNames {
 public:
  explicit SharedNames(Options options) : options_(std::move(options)) {}

  void add(const map::Map& map);
  /// Adds the map, and gives the options without the layers that the map lacks. If no layer to show
  /// would be left, the names stay, for `check_names` to refuse.
  Options options_for(const map::Map& map);

  /// An error for each name that no map had.
  void report_unknown(const Location& where, Diagnostics& diagnostics) const;
  /// A warning for each name that stood only for shapes in all the maps.
  void warn_of_shapes(const Location& where, Diagnostics& diagnostics) const;

 private:
  /// What is known of layers, or of objects.
  struct Names {
    std::set<std::string> all;
    // The names below are spelled as in the options.
    std::set<std::string> found;
    std::set<std::string> with_shapes;
    std::set<std::string> with_art;
  };

  void add_contents(const map::Layer& layer, const std::string& name);
  void add_object(const map::Sprite& object);

  friend void check_names(const map::Map& map, const Options& options, Diagnostics& diagnostics);

  Options options_;
  std::mutex mutex_;
  Names layers_;
  Names objects_;
};

}  // namespace edkit::render
