#include "edkit/base/text.hpp"
#include "edkit/bridge/notes.hpp"
#include "edkit/scene/attr.hpp"

namespace edkit::bridge {
namespace {

constexpr std::string_view custom_prefix = "custom:";

void write_pair(const char* key, scene::FixedPair pair, scene::FixedPair base, NoteWriter& notes) {
  if (pair != base) notes.fractions(key, {pair.x, pair.y});
}

void read_pair(const char* key, NoteReader& notes, scene::FixedPair& pair) {
  const auto values = notes.fractions(key, 2);
  if (!values.empty()) pair = {values[0], values[1]};
}

void write_custom(const scene::Fields& fields, const scene::Fields& base, NoteWriter& notes) {
  for (const auto& [offset, value] : scene::custom_changes(base, fields)) {
    notes.integer(fmt::format("{}{}", custom_prefix, offset), value);
  }
}

void read_custom(NoteReader& notes, scene::Fields& fields) {
  for (const Note& note : notes.take_all(custom_prefix)) {
    const std::int64_t offset = parse_integer(note.key).value_or(0);
    if (!scene::is_custom_offset(offset, fields.transform.on)) {
      notes.refuse({"the custom field's offset", note.key, note.at}, scene::custom_offset_rule);
    } else if (const auto value = notes.integers(note, 1, INT32_MIN, UINT32_MAX); !value.empty()) {
      scene::set_custom(fields, static_cast<int>(offset), static_cast<std::int32_t>(value[0]));
    }
  }
}

void read_flags(NoteReader& notes, scene::Fields& fields) {
  const auto note = notes.take("flags");
  const auto value = note ? notes.integers(*note, 1, 0, INT32_MAX) : std::vector<std::int64_t>{};
  if (value.empty()) return;
  fields.flags = scene::flags_of(static_cast<std::uint32_t>(value[0]));
  if (fields.flags != value[0]) notes.refuse(*note, "free of the bits for the size and the flips");
}

}  // namespace

scene::Fields inherited_fields(const scene::Prefab* prefab) {
  if (prefab == nullptr) return {};
  scene::Fields fields = static_cast<const scene::Fields&>(*prefab);
  fields.position = {};
  return fields;
}

void write_fields(const scene::Fields& fields, const scene::Fields& base, NoteWriter& notes) {
  const image::Rect rect = fields.rect;
  const scene::Transform& transform = fields.transform;
  if (fields.bitmap != base.bitmap) notes.text("bitmap", fields.bitmap);
  if (rect != base.rect) notes.integers("rect", {rect.x, rect.y, rect.width, rect.height});
  write_pair("position", fields.position, base.position, notes);
  if (fields.flip != base.flip) notes.integer("flip", static_cast<int>(fields.flip));
  if (transform.on != base.transform.on) notes.flag("transform", transform.on);
  write_pair("scale", transform.scale, base.transform.scale, notes);
  if (transform.angle != base.transform.angle) notes.fractions("angle", {transform.angle});
  write_pair("offset", transform.offset, base.transform.offset, notes);
  write_pair("origin", transform.origin, base.transform.origin, notes);
  if (fields.flags != base.flags) notes.integer("flags", static_cast<std::int32_t>(fields.flags));
  write_custom(fields, base, notes);
}

void read_fields(NoteReader& notes, const scene::Tables& tables, scene::Fields& fields) {
  scene::Transform& transform = fields.transform;
  if (const auto note = notes.take("bitmap")) {
    const scene::Bitmap* bitmap = tables.find_bitmap(note->value);
    if (bitmap == nullptr && !note->value.empty())
      notes.refuse(*note, "one of the scene's bitmaps");
    fields.bitmap = bitmap != nullptr ? bitmap->name : "";
  }
  fields.rect = notes.rect("rect").value_or(fields.rect);
  read_pair("position", notes, fields.position);
  if (const auto flip = notes.integer("flip", 0, 3)) fields.flip = static_cast<unsigned>(*flip);
  transform.on = notes.flag("transform").value_or(transform.on);
  read_pair("scale", notes, transform.scale);
  if (const auto angle = notes.fractions("angle", 1); !angle.empty()) transform.angle = angle[0];
  read_pair("offset", notes, transform.offset);
  read_pair("origin", notes, transform.origin);
  read_flags(notes, fields);
  read_custom(notes, fields);
}

}  // namespace edkit::bridge
