#include "edkit/scene/migrate/script_text.hpp"

#include <fmt/core.h>

#include <span>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/scene/attr.hpp"
#include "edkit/scene/project/layout.hpp"

namespace edkit::scene {
namespace {

/// Adds the phrases that turn one record into another, and follows their effect.
class Changes {
 public:
  Changes(Phrases start, Fields from, const Fields& to, const SpriteContext& context)
      : phrases_(std::move(start)), now_(std::move(from)), to_(&to), context_(&context) {}

  Phrases finish() && {
    attr();
    picture();
    if (now_.flip != to_->flip) say("{} flip!", to_->flip);
    transform();
    custom();
    return std::move(phrases_);
  }

 private:
  template <class... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) {
    phrases_.push_back(fmt::format(format, std::forward<Args>(args)...));
  }

  /// No other word sets the flags, or turns a transform off.
  void attr() {
    if (now_.flags == to_->flags && (to_->transform.on || !now_.transform.on)) return;
    const std::uint32_t word = pack_attr(*to_);
    say("${:04X} attr!", word);
    unpack_attr(word, now_);
  }

  void picture() {
    const image::Rect rect = to_->rect;
    const Bitmap* sheet = context_->tables->find_bitmap(to_->bitmap);
    if (sheet != nullptr && (rect != now_.rect || now_.bitmap.empty())) {
      if (const auto frame = frame_number(sheet->size.width, rect)) {
        say("sprite: {} {} {} {}", to_->bitmap, rect.width, rect.height, *frame);
        return;
      }
    }
    if (to_->bitmap != now_.bitmap) {
      sheet != nullptr ? say("bitmap: {}", to_->bitmap) : say("{} bmp#!", context_->empty_slot);
    }
    if (rect.x != now_.rect.x) say("{} ix!", rect.x);
    if (rect.y != now_.rect.y) say("{} iy!", rect.y);
    if (rect.width != now_.rect.width) say("{} iw!", rect.width);
    if (rect.height != now_.rect.height) say("{} ih!", rect.height);
  }

  void transform() {
    const Transform& from = now_.transform;
    const Transform& to = to_->transform;
    if (to.on) {
      const bool turns = to.angle != from.angle;
      if (to.scale != from.scale || (!from.on && !turns)) {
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
    if (from == to) return;
    to.is_whole() ? say("{} p {}", to.floor(), setter) : say("{} {}", to.ratio(), setter);
  }

  void custom() {
    for (const auto& [offset, value] : custom_changes(now_, *to_))
      say("custom: {} {}", value, offset);
  }

  Phrases phrases_;
  Fields now_;
  const Fields* to_;
  const SpriteContext* context_;
};

std::string at_phrase(FixedPair position) {
  return fmt::format("at: {} {}", position.x.decimal(), position.y.decimal());
}

}  // namespace

SpriteContext sprite_context(const Tables& tables, const Slots& slots) {
  return {&tables, slots.last_empty().value_or(-1)};
}

Fields prefab_fields(const Object& object, const Tables& tables) {
  const Fields* prefab = tables.find_prefab(object.prefab);
  return prefab != nullptr ? *prefab : Fields{};
}

Phrases scene_phrases(const Scene& scene, std::string_view list_path) {
  Phrases phrases{"scene: " + scene.name, fmt::format("{} s.w!", scene.size.width),
                  fmt::format("{} s.h!", scene.size.height)};
  if (list_path != default_list_path(scene.name)) {
    phrases.push_back(fmt::format("z\" {}\" s.zobj!", list_path));
  }
  return phrases;
}

std::string slot_phrase(std::string_view name, int slot) {
  return fmt::format("slot: {} {}", name, slot);
}

Phrases object_phrases(const Object& object, const Fields& prefab, const SpriteContext& context) {
  Phrases start{"instance: " + object.prefab, at_phrase(object.position),
                fmt::format("id: {}", object.id)};
  return Changes{std::move(start), prefab, object, context}.finish();
}

Phrases layer_changes(const Layer& from, const Layer& to) {
  Phrases phrases;
  if (to.parallax != from.parallax) {
    phrases.push_back(
        fmt::format("{}  {}  parallax", to.parallax.x.ratio(), to.parallax.y.ratio()));
  }
  if (to.scroll != from.scroll) {
    phrases.push_back(fmt::format("{} l.scrollx!  {} l.scrolly!", to.scroll.x, to.scroll.y));
  }
  if (to.tileset != from.tileset || to.tile != from.tile) {
    phrases.push_back(fmt::format("tileset: {} {} {}", to.tileset, to.tile.width, to.tile.height));
  }
  if (to.map.path != from.map.path) phrases.push_back(fmt::format("z\" {}\" l.zstm!", to.map.path));
  return phrases;
}

Phrases object_changes(const Object& from, const Object& to, const SpriteContext& context) {
  if (to.prefab != from.prefab) return object_phrases(to, from, context);
  Phrases start;
  if (to.position != from.position) start.push_back(at_phrase(to.position));
  if (to.id != from.id) start.push_back(fmt::format("id: {}", to.id));
  return Changes{std::move(start), from, to, context}.finish();
}

std::string prefab_line(const Prefab& prefab, const Prefab* like, const SpriteContext& context) {
  Phrases start{"prefab: " + prefab.name};
  Fields from;
  if (like != nullptr) {
    start.push_back("like: " + like->name);
    from = *like;
  }
  if (prefab.position != from.position) start.push_back(at_phrase(prefab.position));
  return join(Changes{std::move(start), std::move(from), prefab, context}.finish(), " ") + '\n';
}

std::string object_line(const Object& object, const Fields& prefab, const SpriteContext& context) {
  return join(object_phrases(object, prefab, context), " ") + '\n';
}

std::string layer_text(const Layer& layer) {
  return fmt::format("{} s.layer [[\n{}]]\n", layer.index,
                     indented_lines(join(layer_changes({}, layer), "\n")));
}

std::string scene_text(const Scene& scene, const Phrases& slot_phrases,
                       std::string_view list_path) {
  const Phrases own = scene_phrases(scene, list_path);
  std::string body = join(std::span{own}.subspan(1), "\n") + '\n';
  for (const std::string& phrase : slot_phrases) body += phrase + '\n';
  for (const Layer& layer : scene.layers) body += layer_text(layer);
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
