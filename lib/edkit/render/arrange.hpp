#pragma once

#include <mutex>
#include <set>
#include <string>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/map/map.hpp"
#include "edkit/render/options.hpp"

namespace edkit::render {

/// Lets one set of options serve many maps: a layer that they name need not be in each map, but it
/// must be in one. Safe to share between threads.
class SharedLayerNames {
 public:
  explicit SharedLayerNames(Options options) : options_(std::move(options)) {}

  /// The options without the names that this map lacks. If that would leave no layer to show, they
  /// stay, for `arrange` to refuse.
  Options options_for(const map::Map& map);
  /// An error for each name that no map had.
  void report_unknown(Diagnostics& diagnostics) const;

 private:
  Options options_;
  std::mutex mutex_;
  std::set<std::string> found_;
  std::set<std::string> layer_names_;
};

/// The map as the options show it: the chosen layers with no groups left, each where the camera
/// sees it, and each animation stopped at its frame. A layer that does not exist is an
/// `InputError`.
map::Map arrange(map::Map map, const Options& options);

}  // namespace edkit::render
