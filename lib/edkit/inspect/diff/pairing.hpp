#pragma once

#include <optional>
#include <vector>

#include "edkit/formats/loader.hpp"

namespace edkit::inspect {

/// A map, a scene or a world on both sides. One side is empty if it was added or removed.
struct Pair {
  std::optional<formats::Entry> before;
  std::optional<formats::Entry> after;
};

struct Pairing {
  /// In the order of the new side, and then those that were removed.
  std::vector<Pair> pairs;
  /// Otherwise each input is one map, whatever it is called, or one has failed and there is no
  /// pair.
  bool is_by_name = false;
};

/// Finds what to compare with what. With `for_picture`, several maps on a side are an `InputError`.
Pairing pair_inputs(const Path& before, const Path& after, bool for_picture,
                    formats::Loader& loader, Diagnostics& diagnostics);

}  // namespace edkit::inspect
