#include "edkit/scene/migrate/script_text.hpp"

#include <fmt/core.h>

#include <iterator>
#include <utility>

#include "edkit/scene/attr.hpp"

namespace edkit::scene {
namespace {

/// Adds to a line the words that turn one record into another, and follows their effect.
class Changes {
 public:
  Changes(std::string line, Fields from, const Fields& to, const SpriteContext& context)
      : line_(std::move(line)), now_(std::move(from)), to_(&to), context_(&context) {}

  std::string finish() && {
    attr();
    picture();
    if (now_.flip != to_->flip) say("{} flip!", to_->flip);
    transform();
    custom();
    return std::move(line_) + '\n';
  }

 private:
  template <class... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(line_ += ' '), format, std::forward<Args>(args)...);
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

  std::string line_;
  Fields now_;
  const Fields* to_;
  const SpriteContext* context_;
};

std::string at_words(FixedPair position) {
  return fmt::format(" at: {} {}", position.x.decimal(), position.y.decimal());
}

std::string layer_text(const Layer& layer) {
  std::string text = fmt::format("    {} s.layer [[\n", layer.index);
  const auto add = [&](const std::string& line) { text.append(8, ' ').append(line) += '\n'; };
  if (layer.parallax != unit_pair) {
    add(fmt::format("{}  {}  parallax", layer.parallax.x.ratio(), layer.parallax.y.ratio()));
  }
  if (layer.scroll != image::Point{}) {
    add(fmt::format("{} l.scrollx!  {} l.scrolly!", layer.scroll.x, layer.scroll.y));
  }
  add(fmt::format("tileset: {} {} {}", layer.tileset, layer.tile.width, layer.tile.height));
  add(fmt::format("z\" {}\" l.zstm!", layer.map.path));
  return text + "    ]]\n";
}

}  // namespace

std::string prefab_line(const Prefab& prefab, const Prefab* like, const SpriteContext& context) {
  std::string line = "prefab: " + prefab.name;
  Fields start;
  if (like != nullptr) {
    line += " like: " + like->name;
    start = *like;
  }
  if (prefab.position != start.position) line += at_words(prefab.position);
  return Changes{std::move(line), std::move(start), prefab, context}.finish();
}

std::string object_line(const Object& object, const Fields& prefab, const SpriteContext& context) {
  std::string line =
      fmt::format("instance: {}{} id: {}", object.prefab, at_words(object.position), object.id);
  return Changes{std::move(line), prefab, object, context}.finish();
}

std::string slot_line(std::string_view name, int slot) {
  return fmt::format("slot: {} {}\n", name, slot);
}

std::string scene_text(const Scene& scene, std::span<const std::string> slot_lines,
                       std::string_view list_path) {
  std::string text = fmt::format("scene: {}\n    {} s.w!\n    {} s.h!\n", scene.name,
                                 scene.size.width, scene.size.height);
  if (!list_path.empty()) text += fmt::format("    z\" {}\" s.zobj!\n", list_path);
  for (const std::string& line : slot_lines) text += "    " + line;
  for (const Layer& layer : scene.layers) text += layer_text(layer);
  return text + ";scene\n";
}

}  // namespace edkit::scene
