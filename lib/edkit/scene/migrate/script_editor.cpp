#include "edkit/scene/migrate/script_editor.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "edkit/base/text.hpp"

namespace edkit::scene {
namespace {

/// The setters of a row set the same values of a record, or parts of them.
constexpr std::array related_setters{
    " at: x! y! xy! ",
    " id: id! ",
    " sprite: bitmap: bmp#! ix! iy! ixy! iw! ih! ",
    " scale: scalex! scaley! ",
    " angle: angle! ",
    " tilemap: l.zstm! ",
    " tileset: l.bmp#! l.zbmp! l.tw! l.th! ",
    " parallax l.parax! l.paray! ",
    " l.scrollx! l.scrolly! ",
};

/// Equal for phrases that set the same thing.
std::string subject_of(std::string_view phrase) {
  std::string words = to_lower(phrase);
  std::ranges::replace_if(words, is_separator, ' ');
  const std::string first = words.substr(0, words.find(' '));
  const std::string last = words.substr(words.rfind(' ') + 1);
  if (first == "custom:") return first + std::to_string(integer_literal(last).value_or(0));
  std::string setter = ' ' + (first.ends_with(':') ? first : last) + ' ';
  for (const std::string_view row : related_setters) {
    if (row.find(setter) != std::string_view::npos) return std::string{row};
  }
  return setter;
}

/// A scene, a layer or an object that the script does not yet state as it is wanted.
struct Difference {
  Span record;
  /// How the record would be written as it is, and as it is wanted.
  Phrases now;
  Phrases wanted;
  /// The phrases that turn the present record into the wanted record.
  Phrases corrections;
  bool is_object = false;
};

/// Letter case makes no difference in a name.
void respell(std::string& name, const std::string& like) {
  if (equal_ignoring_case(name, like)) name = like;
}

struct ScriptEditor {
  /// Is read again after each pass.
  ParsedScript& parsed;
  const Scene& wanted;
  std::string list_path;
  Project& project;
  TextEdits edits;

  void run(const SharedTables& shared) {
    const std::string other_scenes = parsed.other_scenes;
    require(parsed.scene.has_value());
    arrange_layers();
    arrange_objects(parsed, wanted, edits);
    apply();
    for (const Difference& each : differences()) restate(each);
    apply();
    // An indexed engine would load such a bitmap for all scenes. Its layers name their own sheets.
    if (Slots slots = parsed.wording.slots; parsed.wording.dialect == Dialect::named) {
      for (const std::string& phrase : shared.place_bitmaps(wanted, slots)) add_to_scene(phrase);
    }
    apply();
    for (const Difference& each : differences()) append(each, each.corrections, {});
    apply();
    require(!parsed.first_error && differences().empty() && parsed.other_scenes == other_scenes);
  }

  void require(bool holds) const {
    if (!holds) throw parsed.refusal("other statements depend on those that must change");
  }

  /// Afterwards the script has the wanted layers and objects, so they can be compared in order.
  void apply() {
    if (!edits.empty()) {
      parsed.files.script = edits.applied_to(*parsed.script);
      parsed.files.list = edits.applied_to(*parsed.list);
      edits = {};
      parsed = parse_script(std::move(parsed.files), project);
    }
    require(
        parsed.scene && parsed.scene->objects.size() == wanted.objects.size() &&
        std::ranges::equal(parsed.scene->layers, wanted.layers, {}, &Layer::index, &Layer::index));
  }

  void add_to_scene(std::string_view lines) {
    const Span closer = parsed.outline.statements_of(parsed.scene->defined_at).back().words.back();
    edits.add_lines_before(closer, indented_lines(lines));
  }

  Wording wanted_wording() const {
    Wording wording = parsed.wording;
    wording.tables = &wanted;
    for (const Layer& layer : wanted.layers) wording.slots.place_tileset(layer.tileset, {});
    return wording;
  }

  /// A layer's block stays with its map, and so do the comments in the block.
  void arrange_layers() {
    std::vector<Layer> old = parsed.scene->layers;
    std::vector<Layer> added = wanted.layers;
    const auto pair_off = [&](bool by_map, bool by_index) {
      std::erase_if(added, [&](const Layer& goal) {
        const auto found = std::ranges::find_if(old, [&](const Layer& layer) {
          return (!by_map || equal_ignoring_case(layer.map.path, goal.map.path)) &&
                 (!by_index || layer.index == goal.index);
        });
        if (found == old.end()) return false;
        if (found->index != goal.index) renumber(*found, goal.index);
        old.erase(found);
        return true;
      });
    };
    pair_off(true, true);
    pair_off(true, false);
    pair_off(false, true);
    for (const Layer& layer : old) parsed.outline.remove_record(layer.defined_at, edits);
    for (const Layer& layer : added) add_to_scene(layer_text(layer, wanted_wording()));
  }

  void renumber(const Layer& layer, int index) {
    for (const Statement& statement : parsed.outline.statements_of(layer.defined_at)) {
      const std::span<const Span> words = statement.words;
      if (words.back().text() != "[[") continue;
      require(words.size() >= 3);
      edits.replace(words.front(), std::to_string(index));
      for (const Span word : words.subspan(1, words.size() - 3)) edits.remove(word);
    }
  }

  std::vector<Difference> differences() const {
    const Scene& scene = *parsed.scene;
    const Wording wording = wanted_wording();
    std::vector<Difference> found;
    const Phrases now = scene_phrases(scene, parsed.list_path, wording.dialect);
    const Phrases then = scene_phrases(wanted, list_path, wording.dialect);
    if (now != then) found.push_back({scene.defined_at, now, then, {then.begin() + 1, then.end()}});
    for (std::size_t i = 0; i < scene.layers.size(); ++i) {
      Layer layer = scene.layers[i];
      const Layer& goal = wanted.layers[i];
      respell(layer.tileset, goal.tileset);
      respell(layer.map.path, goal.map.path);
      Phrases corrections = layer_changes(layer, goal, wording);
      if (corrections.empty()) continue;
      found.push_back({layer.defined_at, layer_changes({}, layer, wording),
                       layer_changes({}, goal, wording), std::move(corrections)});
    }
    const Wording old_wording{&scene, parsed.wording.slots};
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
      Object object = scene.objects[i];
      const Object& goal = wanted.objects[i];
      respell(object.prefab, goal.prefab);
      respell(object.bitmap, goal.bitmap);
      Phrases corrections = object_changes(object, goal, wording);
      if (corrections.empty()) continue;
      found.push_back({object.defined_at,
                       object_phrases(object, prefab_fields(object, scene), old_wording),
                       object_phrases(goal, prefab_fields(goal, scene), wording),
                       std::move(corrections), true});
    }
    return found;
  }

  void restate(const Difference& difference) {
    struct Change {
      Phrases now;
      Phrases wanted;
      bool is_placed = false;
    };
    std::map<std::string, Change> changes;
    for (const std::string& each : difference.now) changes[subject_of(each)].now.push_back(each);
    for (const std::string& each : difference.wanted)
      changes[subject_of(each)].wanted.push_back(each);
    std::erase_if(changes, [](const auto& each) { return each.second.now == each.second.wanted; });

    std::set<const Statement*> removed;
    for (const Statement& statement : parsed.outline.statements_of(difference.record)) {
      const auto found = changes.find(subject_of(statement.words.back().text()));
      if (found == changes.end() || !statement.stands_alone) continue;
      Change& change = found->second;
      std::span<const Span> words = statement.words;
      if (std::exchange(change.is_placed, true) || change.wanted.empty()) {
        removed.insert(&statement);
      } else {
        edits.replace(words.back(), join(change.wanted, " "));
        words = words.first(words.size() - 1);
      }
      for (const Span word : words) edits.remove(word);
    }
    Phrases unplaced = difference.wanted;
    std::erase_if(unplaced, [&](const std::string& phrase) {
      const auto found = changes.find(subject_of(phrase));
      return found == changes.end() || found->second.is_placed;
    });
    append(difference, unplaced, removed);
  }

  /// Adds phrases after the record's last statement that stays.
  void append(const Difference& difference, const Phrases& phrases,
              const std::set<const Statement*>& removed) {
    if (phrases.empty()) return;
    const std::vector<Statement>& statements = parsed.outline.statements_of(difference.record);
    const Statement* last = &statements.front();
    for (const Statement& each : statements) {
      if (!each.closes_record && !removed.contains(&each)) last = &each;
    }
    if (difference.is_object) {
      edits.add_words_after(last->words.back(), join(phrases, " "));
      return;
    }
    const std::string margin{indentation_of(last->words.back()).text()};
    for (const std::string& phrase : phrases) {
      edits.add_lines_after(
          parsed.outline.with_rest_of_line(*last),
          margin + (last == &statements.front() ? indented_lines(phrase) : phrase));
    }
  }
};

}  // namespace

ScriptFiles edit_script(const ScriptFiles& old, const Scene& wanted, const std::string& list_path,
                        const SharedTables& shared, Project& project, Losses& losses) {
  ParsedScript parsed = parse_script(old, project);
  Scene in_text = wanted;
  if (old.indexed) {
    in_text.name = old.indexed->name;
    in_text.objects.clear();
  }
  const bool has_list = !old.list_file.empty() || old.indexed;
  ScriptEditor{parsed, in_text, has_list ? parsed.list_path : list_path, project}.run(shared);
  ScriptFiles& edited = parsed.files;
  if (!old.indexed || (edited.list_file.empty() && wanted.objects.empty())) return edited;
  edited.list = edit_binary_list(*old.indexed, wanted, *parsed.scene, project.files(), losses);
  if (edited.list_file.empty()) {
    edited.list_file = project.locator().on_disk(binary_list_path(in_text.name));
  }
  return edited;
}

}  // namespace edkit::scene
