#include "edkit/bridge/notes.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/scene/attr.hpp"
#include "edkit/tiled/foreign/map_builder.hpp"

namespace edkit::bridge {
namespace {

constexpr std::string_view note_prefix = "edkit:";

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words = split(trim(text), ' ');
  std::erase(words, std::string_view{});
  return words;
}

}  // namespace

void NoteWriter::text(std::string_view key, std::string_view value, std::string_view type) const {
  tiled::add_property(owner, std::string{note_prefix}.append(key), type, value);
}

void NoteWriter::integers(std::string_view key, const std::vector<std::int64_t>& values) const {
  text(key, fmt::format("{}", fmt::join(values, " ")));
}

void NoteWriter::record(std::string_view key, const tiled::Element& notes) const {
  std::string lines;
  for (const tiled::Element& note : notes.child("properties")->children)
    lines += fmt::format("{} {}\n", note.get("name").substr(note_prefix.size()), note.get("value"));
  lines.pop_back();
  text(key, lines);
}

void NoteWriter::fields(const scene::Fields& own, const scene::Fields& base) const {
  const auto pair = [&](std::string_view key, scene::FixedPair value, scene::FixedPair usual) {
    if (value != usual) text(key, value.x.decimal() + ' ' + value.y.decimal());
  };
  const auto& [on, scale, angle, offset, origin] = own.transform;
  const image::Rect rect = own.rect;
  if (own.bitmap != base.bitmap) text("bitmap", own.bitmap);
  if (rect != base.rect) integers("rect", {rect.x, rect.y, rect.width, rect.height});
  pair("position", own.position, base.position);
  if (own.flip != base.flip) integer("flip", static_cast<int>(own.flip));
  if (on != base.transform.on) flag("transform", on);
  pair("scale", scale, base.transform.scale);
  if (angle != base.transform.angle) text("angle", angle.decimal());
  pair("offset", offset, base.transform.offset);
  pair("origin", origin, base.transform.origin);
  if (own.flags != base.flags) integer("flags", static_cast<int>(own.flags));
  for (const auto& [place, value] : scene::custom_changes(base, own))
    integer(fmt::format("custom:{}", place), value);
}

void NoteWriter::properties(const std::vector<scene::Property>& own) const {
  for (const auto& [name, type, value] : own) {
    // The types stand before the value, as Tiled has them.
    auto& attributes = tiled::add_property(owner, name, "string", value).attributes;
    const std::size_t slash = type.find('/');
    if (!type.empty()) attributes.insert(attributes.end() - 1, {"type", type.substr(0, slash)});
    if (slash != std::string::npos)
      attributes.insert(attributes.end() - 1, {"propertytype", type.substr(slash + 1)});
  }
}

NoteReader::NoteReader(const tiled::Properties& properties, Losses& losses) : losses_(&losses) {
  for (const tiled::Property& property : properties) {
    Note note{property.name, property.value, property.element->at};
    if (note.key.starts_with(note_prefix)) {
      note.key.remove_prefix(note_prefix.size());
      notes_[note.key] = note;
    } else if (note.key != "ldtk:iid") {  // a scene has ids of its own
      others_.push_back(property);
    }
  }
}

NoteReader::NoteReader(const Note& record, Losses& losses) : losses_(&losses) {
  for (std::string_view line : split(record.value, '\n')) {
    line = trim(line);
    const std::string_view key = line.substr(0, line.find(' '));
    if (!key.empty()) notes_[key] = {key, trim(line.substr(key.size())), record.at};
  }
}

std::optional<Note> NoteReader::take(std::string_view key) {
  const auto node = notes_.extract(key);
  return node ? std::optional{node.mapped()} : std::nullopt;
}

std::vector<Note> NoteReader::take_all(std::string_view prefix) {
  std::vector<Note> taken;
  auto next = notes_.lower_bound(prefix);
  for (; next != notes_.end() && next->first.starts_with(prefix); next = notes_.erase(next)) {
    taken.emplace_back(next->second).key.remove_prefix(prefix.size());
  }
  return taken;
}

std::optional<bool> NoteReader::flag(std::string_view key) {
  const auto note = take(key);
  if (!note) return std::nullopt;
  if (note->value == "true" || note->value == "false") return note->value == "true";
  refuse(*note, "true or false");
  return std::nullopt;
}

std::vector<std::int64_t> NoteReader::integers(const std::optional<Note>& note, std::size_t count,
                                               std::int64_t min, std::int64_t max) const {
  if (!note) return {};
  const auto words = words_of(note->value);
  std::vector<std::int64_t> values;
  for (const std::string_view word : words) {
    const auto value = parse_integer(word);
    if (value && *value >= min && *value <= max) values.push_back(*value);
  }
  if (values.size() == words.size() && (count == 0 || count == words.size())) return values;
  const std::string kind = count == 0 ? "a list of whole numbers" : counted(count, "whole number");
  refuse(*note, fmt::format("{} from {} to {}", kind, min, max));
  return {};
}

std::optional<int> NoteReader::integer(std::string_view key, int min, int max) {
  const auto values = integers(take(key), 1, min, max);
  return values.empty() ? std::nullopt : std::optional{static_cast<int>(values[0])};
}

image::Size NoteReader::size(std::string_view key, int max, image::Size if_absent) {
  read(take(key), {&if_absent.width, &if_absent.height}, 1, max);
  return if_absent;
}

void NoteReader::read(const std::optional<Note>& note, image::Rect& rect) const {
  read(note, {&rect.x, &rect.y, &rect.width, &rect.height}, -limits::scene_length,
       limits::scene_length);
}

void NoteReader::read(const std::optional<Note>& note, std::initializer_list<int*> targets, int min,
                      int max) const {
  const auto values = integers(note, targets.size(), min, max);
  for (std::size_t i = 0; i < values.size(); ++i) *targets.begin()[i] = static_cast<int>(values[i]);
}

void NoteReader::read(std::string_view key, std::initializer_list<scene::Fixed*> targets) {
  const auto note = take(key);
  if (!note) return;
  const auto words = words_of(note->value);
  const auto is_valid = [](std::string_view word) { return scene::Fixed::parse(word).has_value(); };
  if (words.size() != targets.size() || !std::ranges::all_of(words, is_valid)) {
    refuse(*note, counted(targets.size(), "decimal") + " between -32768 and 32768");
    return;
  }
  for (std::size_t i = 0; i < words.size(); ++i)
    *targets.begin()[i] = *scene::Fixed::parse(words[i]);
}

void NoteReader::read_fields(const scene::Tables& tables, scene::Fields& fields) {
  if (const auto note = take("bitmap")) {
    const scene::Bitmap* bitmap = tables.find_bitmap(note->value);
    if (bitmap == nullptr && !note->value.empty()) refuse(*note, "one of the scene's bitmaps");
    fields.bitmap = bitmap != nullptr ? bitmap->name : "";
  }
  auto& [on, scale, angle, offset, origin] = fields.transform;
  read(take("rect"), fields.rect);
  read("position", {&fields.position.x, &fields.position.y});
  if (const auto flip = integer("flip", 0, 3)) fields.flip = static_cast<unsigned>(*flip);
  on = flag("transform").value_or(on);
  read("scale", {&scale.x, &scale.y});
  read("angle", {&angle});
  read("offset", {&offset.x, &offset.y});
  read("origin", {&origin.x, &origin.y});
  const auto flags = take("flags");
  for (const std::int64_t value : integers(flags, 1, 0, INT32_MAX)) {
    fields.flags = scene::flags_of(static_cast<std::uint32_t>(value));
    if (fields.flags != value) refuse(*flags, "free of the bits for the size and the flips");
  }
  for (const Note& note : take_all("custom:")) {
    const std::int64_t place = parse_integer(note.key).value_or(0);
    if (!scene::is_custom_offset(place, on)) {
      refuse({"the custom field's offset", note.key, note.at}, scene::custom_offset_rule);
    } else if (const auto value = integers(note, 1, INT32_MIN, UINT32_MAX); !value.empty()) {
      scene::set_custom(fields, static_cast<int>(place), static_cast<std::int32_t>(value[0]));
    }
  }
}

std::vector<scene::Property> NoteReader::take_plain_properties() {
  std::vector<scene::Property> taken;
  std::erase_if(others_, [&](const tiled::Property& property) {
    if (property.type == "class" || property.type == "list") return false;
    std::string type{property.type};
    if (const auto name = property.element->get("propertytype"); !name.empty())
      type.append("/").append(name);
    taken.push_back({std::string{property.name}, type, std::string{property.value}});
    return true;
  });
  std::ranges::sort(taken);
  return taken;
}

void NoteReader::refuse(const Note& note, std::string_view allowed) const {
  losses_->diagnostics().error(note.at, "tiled-value", "{} '{}' is not {}", note.key, note.value,
                               allowed);
}

void NoteReader::drop_rest(std::string_view owner) const {
  for (const tiled::Property& property : others_) {
    losses_->drop(
        property.element->at,
        "{} has the property '{}', and a scene keeps only the plain properties of objects", owner,
        property.name);
  }
  for (const auto& [key, note] : notes_) {
    losses_->drop(note.at, "{} has '{}{}', which means nothing there", owner, note_prefix, key);
  }
}

}  // namespace edkit::bridge
