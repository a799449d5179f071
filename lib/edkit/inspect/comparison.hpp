#pragma once

#include <optional>

#include "edkit/formats/library.hpp"
#include "edkit/inspect/contents.hpp"

namespace edkit::inspect {

/// Two maps in the same terms.
struct Sides {
  Contents before;
  Contents after;
  /// What they describe, for pictures.
  formats::Document old_document;
  formats::Document new_document;
};

/// Turns documents of any kind into contents.
class ContentsMaker {
 public:
  ContentsMaker(formats::Library& library, Diagnostics& diagnostics)
      : library_(&library), diagnostics_(&diagnostics) {}

  /// Unless it is to `decode_flips`, those of an `.stm` file stay the bytes that it has.
  Contents contents_of(const formats::Document& document, bool decode_flips);

  /// Beside an `.stm` file, a map is only its cells. Otherwise, sides of two kinds both become
  /// scenes. Empty after an error.
  std::optional<Sides> compare(const formats::Entry& before, const formats::Entry& after);

  /// How many things Tiled maps had that a scene cannot. Each has had a warning.
  std::size_t lost() const { return lost_; }

 private:
  Contents contents_of(const formats::BareLayers& layers, bool decode_flips);
  bool has_plain_flips(const formats::Document& document) const;
  void make_scene(formats::Document& document);

  formats::Library* library_;
  Diagnostics* diagnostics_;
  Digests digests_;
  std::size_t lost_ = 0;
};

}  // namespace edkit::inspect
