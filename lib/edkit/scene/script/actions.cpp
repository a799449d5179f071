#include "edkit/scene/script/actions.hpp"

#include "edkit/base/limits.hpp"
#include "edkit/base/suggestion.hpp"
#include "edkit/scene/attr.hpp"
#include "edkit/scene/reader.hpp"
#include "edkit/scene/script/label.hpp"
#include "edkit/scene/script/word_fault.hpp"

namespace edkit::scene::action {
namespace {

std::optional<int> pop_if_any(Machine& m) {
  return m.stacks().has_data() ? std::optional{m.stacks().pop_integer()} : std::nullopt;
}

BitmapChoice bitmap_argument(Machine& m) {
  const Span name = m.argument("a bitmap's name");
  return {.name = bitmap_name(bitmap_path(name.text())), .chosen_at = name};
}

image::Size size_arguments(Machine& m) {
  const auto length = [&](std::string_view what) {
    return in_range(m.integer_argument(what), what, 1, limits::scene_length);
  };
  return {length("a width"), length("a height")};
}

Diagnostic undefined_prefab(Machine& m, Span name) {
  Suggestion suggestion{name.text()};
  for (const auto& each : m.builder().tables().prefabs) suggestion.consider(each->name);
  return {Severity::error, "undefined-prefab", name,
          fmt::format("no prefab is named '{}'{}", name.text(), suggestion.hint())};
}

}  // namespace

void comment(Machine& m) {
  const std::string_view opener = m.word().text();
  if (!m.scanner().skip_comment(opener)) m.fail_unclosed(opener == "((" ? "))" : ")");
  const std::string_view text = m.scanner().since(m.word()).text();
  Object* object = m.builder().object();
  if (is_label(text) && object != nullptr && !m.is_skipping()) read_label(text, *object);
}

void string(Machine& m) {
  const auto text = m.scanner().text_on_line('"');
  if (!text) m.fail_unclosed("\"");
  if (!m.is_skipping()) m.stacks().push(within_name_limit(*text));
}

void method(Machine& m) {
  const bool has_prefab = !m.is_skipping();
  m.skip_behaviour({";"});
  if (has_prefab) m.stacks().pop_integer();
}

void pass_word(Machine& m) {
  m.count_behaviour();
  m.scanner().word_on_line();
}

void constant(Machine& m) {
  const Span name = m.argument("a name");
  m.define_constant(name, m.stacks().pop());
}

int pop_length(Machine& m) {
  return in_range(m.stacks().pop_number(), "a length", 1, limits::scene_length);
}

int pop_coordinate(Machine& m) {
  return in_range(m.stacks().pop_number(), "a place", -limits::scene_length, limits::scene_length);
}

BitmapChoice pop_slot(Machine& m) {
  return {.slot = in_range(m.stacks().pop_integer(), "a slot", 0, engine::bitmap_slots - 1),
          .chosen_at = m.word()};
}

Span fitting(Machine& m, Span text, std::size_t room) {
  if (text.text().size() > room && m.diagnostics().omitted() == 0) {
    m.diagnostics().warning(text, "engine-limit", "this has {} bytes, and the engine holds {}",
                            text.text().size(), room);
  }
  return text;
}

void scene(Machine& m) {
  const Span name = fitting(m, m.argument("a name"), engine::name_bytes);
  m.builder().begin_scene(name, pop_if_any(m));
}

void layer(Machine& m) {
  m.builder().open_scene();
  m.stacks().push(LayerIndex{in_range(m.stacks().pop_integer(), "a layer", 0, engine::layers - 1)});
}

void open_record(Machine& m) {
  m.builder().save_record(m.word());
  m.builder().begin_layer(m.stacks().pop_layer().index);
}

void tileset(Machine& m) {
  LayerDraft& draft = m.builder().layer();
  const BitmapChoice named = bitmap_argument(m);
  m.builder().tables().slots.place_tileset(named.name, named.chosen_at);
  draft.shows = named;
  draft.tile = size_arguments(m);
}

void load_bitmap(Machine& m) {
  const Span path = m.stacks().pop_string();
  m.builder().place_explicitly(bitmap_name(path.text()), m.stacks().pop_integer(), path);
}

void load_sample(Machine& m) {
  m.stacks().pop_string();
  m.stacks().pop_integer();
  ++m.extras().sounds;
}

void slot(Machine& m) {
  const BitmapChoice named = bitmap_argument(m);
  m.builder().place_explicitly(named.name, m.integer_argument("a slot"), named.chosen_at);
}

void prefab(Machine& m) {
  m.builder().make_stand_in_current();
  const Span name = m.argument("a name");
  const auto number = pop_if_any(m);
  if (number) fitting(m, name, engine::name_bytes);
  m.builder().begin_prefab(name, number);
}

void end_prefab(Machine& m) {
  m.leave_prefab_block();
  m.builder().end_prefab();
}

void script(Machine& m) {
  const Span name = m.argument("a path");
  const std::string path{name.text()};
  Locator& locator = m.assets().locator();
  // Only a script is read, since a message may quote any of it.
  Asset found = is_script(path) ? locator.find(path) : Asset{};
  if (!found.exists()) found = locator.find(path + std::string{layout::script_ending});
  if (!found.exists() && locator.find(path).exists()) {
    throw InputError(name, "wrong-ending", "'{}' is no script: its name does not end in '{}'", path,
                     layout::script_ending);
  }
  if (!found.exists()) {
    throw InputError(name, "missing-file", "cannot find the script '{}'{}", path,
                     locator.hint(found.path));
  }
  m.read_prefab_script(m.assets().files().read_source(found.file, name));
}

void like(Machine& m) {
  Draft<Prefab>& copy = m.builder().prefab();
  const Span name = m.argument("a prefab's name");
  const auto* original = m.builder().tables().find_prefab(name.text());
  if (original == nullptr) throw InputError(undefined_prefab(m, name));
  if (original == &copy) throw WordFault("bad-argument", "needs an earlier prefab, not this one");
  static_cast<Fields&>(copy) = *original;
  copy.shows = original->shows;
  copy.like = original->name;
}

void instance(Machine& m) {
  m.builder().make_stand_in_current();
  const Span name = m.argument("a prefab's name");
  if (const auto* found = m.builder().tables().find_prefab(name.text())) {
    m.builder().begin_object(*found, name);
    return;
  }
  m.scanner().skip_line();
  Diagnostic fault = undefined_prefab(m, name);
  if (m.allows_missing()) {
    fault.severity = Severity::warning;
    m.builder().make_nothing_current();
  }
  m.diagnostics().add(std::move(fault));
}

void bitmap(Machine& m) {
  BitmapChoice& shows = m.builder().sprite_bitmap();
  const BitmapChoice named = bitmap_argument(m);
  m.builder().tables().slots.place_sprite(named.name, named.chosen_at);
  shows = named;
}

void sprite(Machine& m) {
  bitmap(m);
  const image::Size size = size_arguments(m);
  const int frame = m.integer_argument("a frame");
  const std::string& name = m.builder().sprite_bitmap().name;
  const int sheet_width = m.assets().bitmap(bitmap_path(name)).size.width;
  if (const auto rect = frame_rect(sheet_width, size, frame)) {
    m.builder().fields().rect = *rect;
  } else if (sheet_width > 0 && sheet_width < size.width) {
    throw WordFault("bad-frame", "cuts frames {} wide from '{}', which is only {} wide", size.width,
                    name, sheet_width);
  } else {
    throw WordFault("bad-frame", "needs a frame of '{}' counted from 0, not {}", name, frame);
  }
}

void corner(Machine& m) {
  image::Rect& rect = m.builder().fields().rect;
  rect.y = pop_coordinate(m);
  rect.x = pop_coordinate(m);
}

void at(Machine& m) {
  Fields& fields = m.builder().fields();
  fields.position = {m.decimal_argument("x"), m.decimal_argument("y")};
}

void scale(Machine& m) {
  Transform& transform = m.builder().fields().transform;
  transform.scale = {m.decimal_argument("a factor for x"), m.decimal_argument("a factor for y")};
  transform.on = true;
}

void angle(Machine& m) {
  Transform& transform = m.builder().fields().transform;
  transform.angle = m.decimal_argument("an angle");
  transform.on = true;
}

void custom(Machine& m) {
  Fields& fields = m.builder().fields();
  const std::int32_t value = m.integer_argument("a value");
  const int offset = m.integer_argument("an offset");
  // Clearing a field that the transform has taken over is how an object undoes its prefab's field.
  if (!is_custom_offset(offset, fields.transform.on && value != 0)) {
    throw WordFault("bad-offset", "needs {}, not {}", custom_offset_rule, offset);
  }
  set_custom(fields, offset, value);
}

}  // namespace edkit::scene::action
