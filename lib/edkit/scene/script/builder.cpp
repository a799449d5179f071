#include "edkit/scene/script/builder.hpp"

#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/scene/project/layout.hpp"

namespace edkit::scene {
namespace {

InputError defined_twice(Span again, std::string_view what, Span first) {
  Diagnostic fault{Severity::error, "duplicate", again, fmt::format("{} is defined twice", what)};
  return InputError{fault.note(first, "first defined here")};
}

InputError unclosed_scene(const Scene& scene) {
  return {scene.defined_at, "unclosed", "scene '{}' has no ';scene'", scene.name};
}

InputError unclosed_layer(Span opened_at) {
  return {opened_at, "unclosed", "'[[' has no ']]'"};
}

int lowest_free_number(const TablesDraft& tables) {
  if (tables.prefabs.size() == engine::prefabs) throw no_room_for_prefab();
  std::array<bool, engine::prefabs> taken{};
  for (const auto& prefab : tables.prefabs) taken.at(prefab->number) = true;
  return static_cast<int>(std::ranges::find(taken, false) - taken.begin());
}

void load_layer_bitmaps(SceneDraft& draft) {
  Slots& slots = draft.tables.slots;
  for (LayerDraft& each : draft.layers) {
    if (!each.bitmap_path) continue;
    const int slot = slots.find(each.shows.name).value_or(each.shows.slot.value_or(0));
    each.shows = {.slot = slot, .chosen_at = each.bitmap_path};
    slots.place_explicitly(bitmap_name(each.bitmap_path.text()), slot, each.bitmap_path);
  }
}

void inherit_tilesets(SceneDraft& draft, std::map<int, Slots::Entry>& left_in_slots) {
  Slots& slots = draft.tables.slots;
  for (const LayerDraft& each : draft.layers) {
    if (!each.map_path || !each.shows.slot || slots.at(*each.shows.slot) != nullptr) continue;
    if (const auto left = left_in_slots.find(*each.shows.slot); left != left_in_slots.end()) {
      slots.place_explicitly(left->second.name, left->first, left->second.named_at);
    }
  }
  for (int slot = 0; slot < engine::tileset_slots; ++slot) {
    const Slots::Entry* loaded = slots.at(slot);
    if (loaded != nullptr && loaded->is_explicit) left_in_slots[slot] = *loaded;
  }
}

}  // namespace

const Draft<Prefab>* TablesDraft::find_prefab(std::string_view name) const {
  for (const auto& prefab : prefabs) {
    if (equal_ignoring_case(prefab->name, name)) return prefab.get();
  }
  return nullptr;
}

const Draft<Prefab>* TablesDraft::find_prefab(int number) const {
  const auto found = std::ranges::find(prefabs, number, &Prefab::number);
  return found != prefabs.end() ? found->get() : nullptr;
}

void Builder::begin_scene(Span name, std::optional<int> index) {
  make_stand_in_current();
  if (!holds_scenes_) throw WordFault("misplaced-word", "belongs in a scene file");
  if (scenes_.size() == limits::script_scenes) {
    throw WordFault("limit", "passes the limit of {} scenes in a file", limits::script_scenes);
  }
  const bool was_open = std::exchange(in_scene_, true);
  saved_.clear();
  trailing_.clear();
  SceneDraft& draft = scenes_.emplace_back();
  current_ = &draft;
  draft.tables = tables_;
  draft.scene.name = name.text();
  draft.scene.defined_at = name;
  for (LayerDraft& each : draft.layers) each.shows.slot = 0;

  if (was_open) throw unclosed_scene(scenes_[scenes_.size() - 2].scene);
  if (index) draft.scene.index = in_range(*index, "an index", 0, engine::scene_indexes - 1);
  const auto [first, is_new] = scene_names_.emplace(to_lower(name.text()), name);
  if (!is_new) throw defined_twice(name, fmt::format("scene '{}'", name.text()), first->second);
}

void Builder::end_scene() {
  if (!holds_scenes_) throw WordFault("misplaced-word", "belongs in a scene file");
  SceneDraft& draft = open_scene();
  const std::vector<Saved> unclosed = std::exchange(saved_, {});
  in_scene_ = false;
  make_nothing_current();
  if (!unclosed.empty()) throw unclosed_layer(unclosed.back().opened_at);
  load_layer_bitmaps(draft);
  inherit_tilesets(draft, left_in_slots_);
}

void Builder::begin_prefab(Span name, std::optional<int> number) {
  if (const auto* first = tables().find_prefab(name.text())) {
    throw defined_twice(name, fmt::format("prefab '{}'", name.text()), first->defined_at);
  }
  auto draft = std::make_shared<Draft<Prefab>>();
  draft->name = name.text();
  draft->defined_at = name;
  if (number) {
    draft->number = in_range(*number, "a prefab number", 0, engine::prefabs - 1);
    draft->is_numbered = true;
    draft->shows.slot = 0;
    if (const auto* first = tables().find_prefab(*number)) {
      throw defined_twice(name, fmt::format("prefab number {}", *number), first->defined_at);
    }
  } else {
    draft->number = lowest_free_number(tables());
  }
  current_ = draft.get();
  tables().prefabs.push_back(std::move(draft));
}

void Builder::end_prefab() {
  prefab();
  current_ = in_scene_ && holds_scenes_ ? Record{&scenes_.back()} : Record{};
}

void Builder::begin_object(const Draft<Prefab>& prefab, Span defined_at) {
  auto& objects = open_scene().objects;
  if (objects.size() == limits::scene_objects) {
    throw WordFault("limit", "passes the limit of {} objects in a scene", limits::scene_objects);
  }
  Draft<Object>& object = objects.emplace_back();
  static_cast<Fields&>(object) = inherited_fields(&prefab);
  object.shows = prefab.shows;
  object.prefab = prefab.name;
  object.id = static_cast<std::int32_t>(objects.size());
  object.is_id_implied = true;
  object.defined_at = defined_at;
  current_ = &object;
}

void Builder::save_record(Span opened_at) {
  saved_.push_back({std::exchange(current_, StandIn{}), opened_at});
  if (saved_.size() > engine::record_nesting) {
    throw WordFault("table-full", "is nested deeper than the engine's {} levels",
                    engine::record_nesting);
  }
}

void Builder::begin_layer(int index) {
  LayerDraft& draft = open_scene().layers.at(index);
  draft.index = index;
  if (!draft.defined_at) draft.defined_at = saved_.back().opened_at;
  current_ = &draft;
}

void Builder::restore_record() {
  if (saved_.empty()) throw WordFault("misplaced-word", "has no '[[' to close");
  current_ = saved_.back().record;
  saved_.pop_back();
}

void Builder::place_explicitly(const std::string& name, int slot, Span named_at) {
  tables().slots.place_explicitly(name, slot, named_at);
  if (!in_scene_ && !scenes_.empty()) trailing_.push_back({slot, {name, named_at}});
}

void Builder::end_file(Diagnostics& diagnostics) {
  if (!saved_.empty()) diagnostics.add(unclosed_layer(saved_.back().opened_at).diagnostic());
  if (in_scene_ && holds_scenes_)
    diagnostics.add(unclosed_scene(scenes_.back().scene).diagnostic());
  saved_.clear();
  make_nothing_current();
  for (const auto& [slot, entry] : std::exchange(trailing_, {}))
    scenes_.back().tables.slots.place_explicitly(entry.name, slot, entry.named_at);
}

Draft<Object>* Builder::object() {
  auto* const* found = std::get_if<Draft<Object>*>(&current_);
  return found != nullptr ? *found : nullptr;
}

Fields& Builder::fields() {
  if (object() != nullptr) return *object();
  return current("a prefab or an object", stand_in_prefab_);
}

BitmapChoice& Builder::sprite_bitmap() {
  if (object() != nullptr) return object()->shows;
  return current("a prefab or an object", stand_in_prefab_).shows;
}

void Builder::set_id(std::int32_t id) {
  fields();  // a prefab may have an id too, though its objects do not inherit the id
  if (object() == nullptr) return;
  object()->id = id;
  object()->is_id_implied = false;
}

Span Builder::current_defined_at() const {
  if (auto* const* draft = std::get_if<SceneDraft*>(&current_)) return (*draft)->scene.defined_at;
  if (auto* const* draft = std::get_if<LayerDraft*>(&current_)) return (*draft)->defined_at;
  if (auto* const* draft = std::get_if<Draft<Prefab>*>(&current_)) return (*draft)->defined_at;
  if (auto* const* draft = std::get_if<Draft<Object>*>(&current_)) return (*draft)->defined_at;
  return {};
}

SceneDraft& Builder::open_scene() {
  if (!in_scene_) throw WordFault("misplaced-word", "belongs inside a scene");
  return scenes_.back();
}

}  // namespace edkit::scene
