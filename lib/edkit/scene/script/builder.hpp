#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/scene/script/slots.hpp"
#include "edkit/scene/script/words.hpp"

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

/// The records that one file defines, and which of them is current. A step that the state does not
/// allow is a `WordFault`.
class Builder {
 public:
  /// For the files that scenes share.
  Builder() = default;
  /// For a scene file.
  explicit Builder(TablesDraft shared) : holds_scenes_(true), tables_(std::move(shared)) {}
  /// For the scene's object list.
  explicit Builder(SceneDraft scene) : in_scene_(true) { scenes_.push_back(std::move(scene)); }

  // A word that fails leaves a stand-in current, so that one fault gives one message.
  void begin_scene(Span name, std::optional<int> index);
  void end_scene();
  void begin_prefab(Span name, std::optional<int> number);
  void end_prefab();
  void begin_object(const Draft<Prefab>& prefab, Span defined_at);
  /// `[[`, and then the choice of its layer, which may fail.
  void save_record(Span opened_at);
  void begin_layer(int index);
  void restore_record();
  void make_stand_in_current() { current_ = StandIn{}; }
  void make_nothing_current() { current_ = {}; }

  void place_explicitly(const std::string& name, int slot, Span named_at);
  /// Reports what is still open.
  void end_file(Diagnostics& diagnostics);

  // Each is the current record, which must be of that kind.
  SceneDraft& scene() { return current("a scene", stand_in_scene_); }
  LayerDraft& layer() { return current("a layer", stand_in_scene_.layers.front()); }
  Draft<Prefab>& prefab() { return current("a prefab", stand_in_prefab_); }
  Fields& fields();
  BitmapChoice& sprite_bitmap();
  void set_id(std::int32_t id);
  /// Null unless an object is current.
  Draft<Object>* object();
  /// Empty if no record is current.
  Span current_defined_at() const;

  /// Whatever is current, a scene must be open.
  SceneDraft& open_scene();
  /// The open scene's, or else the file's.
  TablesDraft& tables() { return in_scene_ ? scenes_.back().tables : tables_; }
  std::deque<SceneDraft> take_scenes() { return std::move(scenes_); }

 private:
  struct StandIn {};
  using Record = std::variant<std::monostate, StandIn, SceneDraft*, LayerDraft*, Draft<Prefab>*,
                              Draft<Object>*>;
  struct Saved {
    Record record;
    Span opened_at;
  };

  template <class Kind>
  Kind& current(std::string_view wanted, Kind& stand_in) {
    if (Kind* const* record = std::get_if<Kind*>(&current_)) return **record;
    if (std::holds_alternative<StandIn>(current_)) return stand_in;
    constexpr std::array<std::string_view, std::variant_size_v<Record>> kinds{
        "no record", "", "a scene", "a layer", "a prefab", "an object"};
    throw WordFault("wrong-record", "belongs to {}, and {} is current", wanted,
                    kinds.at(current_.index()));
  }

  bool holds_scenes_ = false;
  bool in_scene_ = false;
  TablesDraft tables_;
  std::deque<SceneDraft> scenes_;
  std::map<std::string, Span> scene_names_;
  /// What the file's scenes have loaded, which the engine leaves in place for later scenes.
  std::map<int, Slots::Entry> left_in_slots_;
  /// The slots that are filled after the last scene, which count for that scene.
  std::vector<std::pair<int, Slots::Entry>> trailing_;

  Record current_;
  std::vector<Saved> saved_;
  SceneDraft stand_in_scene_;
  Draft<Prefab> stand_in_prefab_;
};

}  // namespace edkit::scene
