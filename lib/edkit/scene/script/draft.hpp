#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "edkit/scene/engine.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/scene/script/slots.hpp"

/// Records as a script fills them in. Slots can change until the last word is read, so only then
/// does a draft become a `Scene`.
namespace edkit::scene {

/// A name follows its bitmap when that moves. A number means whatever ends up in the slot.
struct BitmapChoice {
  std::string name;
  /// Counts if there is no name.
  std::optional<int> slot;
  /// Empty for a default.
  Span chosen_at;
};

template <class Record>
struct Draft : Record {
  BitmapChoice shows;
};

struct LayerDraft : Draft<Layer> {
  Span map_path;
  /// A file to load into the layer's slot when the scene ends.
  Span bitmap_path;
};

/// Cheap to copy: a prefab changes only while the file that defines it is read.
struct TablesDraft {
  Slots slots;
  std::vector<std::shared_ptr<Draft<Prefab>>> prefabs;

  const Draft<Prefab>* find_prefab(std::string_view name) const;
  const Draft<Prefab>* find_prefab(int number) const;
};

struct SceneDraft {
  TablesDraft tables;
  /// Has the name, index, size and place.
  Scene scene;
  Span list_path;
  std::array<LayerDraft, engine::layers> layers;
  /// A deque, because the current record points into it.
  std::deque<Draft<Object>> objects;
};

}  // namespace edkit::scene
