#include "edkit/scene/migrate/script_text.hpp"

#include <fmt/core.h>

#include <span>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/scene/attr.hpp"
#include "edkit/scene/project/layout.hpp"
#include "edkit/scene/script/scanner.hpp"

namespace edkit::scene {
namespace {

/// Collects the phrases that turn one record into another.
struct Changes {
  Phrases phrases;
  /// The record after the phrases so far.
  Fields now;
  const Fields& goal;
  const Wording& wording;

  Phrases finish() && {
    const bool turns_on = goal.transform.on && !now.transform.on;
    attr();
    picture();
    if (now.flip != goal.flip) say("{} flip!", goal.flip);
    // A transform takes the place of the low custom fields, so they are cleared first.
    if (turns_on) custom(engine::custom_offset);
    transform(turns_on);
    custom(engine::record_size);
    return std::move(phrases);
  }

  template <class... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) {
    phrases.push_back(fmt::format(format, std::forward<Args>(args)...));
  }

  /// No other word sets the flags, or turns a transform off.
  void attr() {
    if (now.flags == goal.flags && (goal.transform.on || !now.transform.on)) return;
    const std::uint32_t word = pack_attr(goal);
    say("${:04X} attr!", word);
    unpack_attr(word, now);
  }

  void picture() {
    const image::Rect rect = goal.rect;
    const Bitmap* sheet = wording.tables->find_bitmap(goal.bitmap);
    const bool by_name = sheet != nullptr && sheet->name == as_word(sheet->name);
    if (by_name && (rect != now.rect || now.bitmap.empty())) {
      if (const auto frame = frame_number(sheet->size.width, rect)) {
        say("sprite: {} {} {} {}", goal.bitmap, rect.width, rect.height, *frame);
        return;
      }
    }
    if (goal.bitmap != now.bitmap) {
      // Choosing an empty slot is the only way to take a prefab's bitmap off an object.
      const Slots& slots = wording.slots;
      const auto slot = sheet != nullptr ? slots.find(sheet->name) : slots.last_empty();
      by_name ? say("bitmap: {}", goal.bitmap) : say("{} bmp#!", slot.value_or(-1));
    }
    if (rect.x != now.rect.x) say("{} ix!", rect.x);
    if (rect.y != now.rect.y) say("{} iy!", rect.y);
    if (rect.width != now.rect.width) say("{} iw!", rect.width);
    if (rect.height != now.rect.height) say("{} ih!", rect.height);
  }

  void transform(bool turns_on) {
    const Transform& from = now.transform;
    const Transform& to = goal.transform;
    if (to.on) {
      const bool turns = to.angle != from.angle;
      // The engine's records start with a scale of 0, which only `scale:` and `angle:` make 1.
      if (to.scale != from.scale || (turns_on && (!turns || from.on || to.scale != unit_pair))) {
        say("scale: {} {}", to.scale.x.decimal(), to.scale.y.decimal());
      }
      if (turns) say("angle: {}", to.angle.decimal());
    } else {
      fraction(from.scale.x, to.scale.x, "scalex!");
      fraction(from.scale.y, to.scale.y, "scaley!");
      fraction(from.angle, to.angle, "angle!");
    }
    fraction(from.offset.x, to.offset.x, "ofsx!");
    fraction(from.offset.y, to.offset.y, "ofsy!");
    fraction(from.origin.x, to.origin.x, "orgx!");
    fraction(from.origin.y, to.origin.y, "orgy!");
  }

  void fraction(Fixed from, Fixed to, std::string_view setter) {
    if (from != to) say("{} {}", to.words(), setter);
  }

  void custom(int end) {
    for (const auto& [offset, value] : custom_changes(now, goal)) {
      if (offset >= end) break;
      say("custom: {} {}", value, offset);
      set_custom(now, offset, value);
    }
  }
};

std::string escaped(std::string_view reserved, std::string_view text) {
  return percent_encoded(text, [&](char c) {
    return static_cast<unsigned char>(c) >= ' ' && reserved.find(c) == std::string_view::npos;
  });
}

/// The comment that holds the object's name and properties: see `is_label`.
std::string label_of(const Object& object) {
  constexpr std::string_view in_value = "%\")";
  constexpr std::string_view in_key = "%\") :";
  std::string label = "( tiled: ";
  if (!object.name.empty()) label += fmt::format("name=\"{}\" ", escaped(in_value, object.name));
  for (const auto& [name, type, value] : object.properties) {
    label += fmt::format("{}:{}=\"{}\" ", escaped(in_key, type), escaped(in_key, name),
                         escaped(in_value, value));
  }
  return label + ')';
}

/// The engine's `at:` reads only integers.
std::string at_phrase(FixedPair position) {
  const auto [x, y] = position;
  if (x.is_whole() && y.is_whole()) return fmt::format("at: {} {}", x.floor(), y.floor());
  return fmt::format("{} {} xy!", x.words(), y.words());
}

std::string length_phrase(int length, std::string_view setter, Dialect dialect) {
  return fmt::format("{}{} {}", length, dialect == Dialect::floating ? "e" : "", setter);
}

void add_sheet(const Layer& from, const Layer& to, const Wording& wording, Phrases& phrases) {
  const auto [width, height] = to.tile;
  if (wording.dialect == Dialect::named && to.tileset == as_word(to.tileset)) {
    phrases.push_back(fmt::format("tileset: {} {} {}", to.tileset, width, height));
    return;
  }
  phrases.push_back(fmt::format("{} l.bmp#!  z\" {}\" l.zbmp!",
                                wording.slots.find(to.tileset).value_or(0),
                                bitmap_path(to.tileset)));
  if (to.tile == from.tile) return;
  phrases.push_back(length_phrase(width, "l.tw!  ", wording.dialect) +
                    length_phrase(height, "l.th!", wording.dialect));
}

}  // namespace

Fields prefab_fields(const Object& object, const Tables& tables) {
  return inherited_fields(tables.find_prefab(object.prefab));
}

Phrases scene_phrases(const Scene& scene, std::string_view list_path, Dialect dialect) {
  Phrases phrases{"scene: " + scene.name, length_phrase(scene.size.width, "s.w!", dialect),
                  length_phrase(scene.size.height, "s.h!", dialect)};
  if (list_path != default_list_path(scene.name)) {
    phrases.push_back(fmt::format("z\" {}\" s.zobj!", list_path));
  }
  return phrases;
}

std::string slot_phrase(std::string_view name, int slot) {
  // Without the constant, the engine would load the bitmap again where a script names it.
  return fmt::format("{0} z\" {1}\" load-bitmap  {0} constant {2}", slot, bitmap_path(name), name);
}

Phrases object_phrases(const Object& object, const Fields& prefab, const Wording& wording) {
  Phrases start{"instance: " + object.prefab, at_phrase(object.position),
                fmt::format("id: {}", object.id)};
  Phrases phrases = Changes{std::move(start), prefab, object, wording}.finish();
  if (!object.name.empty() || !object.properties.empty()) phrases.push_back(label_of(object));
  return phrases;
}

Phrases layer_changes(const Layer& from, const Layer& to, const Wording& wording) {
  Phrases phrases;
  if (to.parallax != from.parallax) {
    const auto words = wording.dialect == Dialect::floating ? &Fixed::float_word : &Fixed::words;
    phrases.push_back(fmt::format("{} l.parax!  {} l.paray!", (to.parallax.x.*words)(),
                                  (to.parallax.y.*words)()));
  }
  if (to.scroll != from.scroll) {
    phrases.push_back(length_phrase(to.scroll.x, "l.scrollx!  ", wording.dialect) +
                      length_phrase(to.scroll.y, "l.scrolly!", wording.dialect));
  }
  if (to.tileset != from.tileset || to.tile != from.tile) add_sheet(from, to, wording, phrases);
  if (to.map.path != from.map.path) {
    std::string_view path = to.map.path;
    if (path.starts_with(wording.map_folder)) path.remove_prefix(wording.map_folder.size());
    phrases.push_back(fmt::format("z\" {}\" l.zstm!", path));
  }
  return phrases;
}

Phrases object_changes(const Object& from, const Object& to, const Wording& wording) {
  if (to.prefab != from.prefab) return object_phrases(to, from, wording);
  Phrases start;
  if (to.position != from.position) start.push_back(at_phrase(to.position));
  if (to.id != from.id) start.push_back(fmt::format("id: {}", to.id));
  if (to.name != from.name || to.properties != from.properties) start.push_back(label_of(to));
  return Changes{std::move(start), from, to, wording}.finish();
}

std::string prefab_line(const Prefab& prefab, const Prefab* like, const Wording& wording) {
  Phrases start{"prefab: " + prefab.name};
  Fields from;
  if (like != nullptr) {
    start.push_back("like: " + like->name);
    from = *like;
  }
  if (prefab.position != from.position) start.push_back(at_phrase(prefab.position));
  return join(Changes{std::move(start), std::move(from), prefab, wording}.finish(), " ") + '\n';
}

std::string object_line(const Object& object, const Fields& prefab, const Wording& wording) {
  return join(object_phrases(object, prefab, wording), " ") + '\n';
}

std::string layer_text(const Layer& layer, const Wording& wording) {
  return fmt::format("{} s.layer [[\n{}]]\n", layer.index,
                     indented_lines(join(layer_changes({}, layer, wording), "\n")));
}

std::string scene_text(const Scene& scene, const Phrases& slot_phrases,
                       std::string_view list_path) {
  const Phrases own = scene_phrases(scene, list_path, Dialect::named);
  std::string body = join(std::span{own}.subspan(1), "\n") + '\n';
  for (const std::string& phrase : slot_phrases) body += phrase + '\n';
  for (const Layer& layer : scene.layers) body += layer_text(layer, {});
  return fmt::format("{}\n{};scene\n", own.front(), indented_lines(body));
}

std::string indented_lines(std::string_view text) {
  std::string lines;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) lines += fmt::format("    {}\n", line);
  }
  return lines;
}

}  // namespace edkit::scene
