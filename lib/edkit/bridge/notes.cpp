#include "edkit/bridge/notes.hpp"

#include <algorithm>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"

namespace edkit::bridge {
namespace {

constexpr std::string_view note_prefix = "edkit:";

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words = split(trim(text), ' ');
  std::erase(words, std::string_view{});
  return words;
}

std::string how_many(std::size_t count, std::string_view noun) {
  return count == 0 ? fmt::format("a list of {}s", noun) : counted(count, noun);
}

}  // namespace

void NoteWriter::integers(std::string key, const std::vector<std::int64_t>& values) {
  std::vector<std::string> words(values.size());
  std::ranges::transform(values, words.begin(), [](auto value) { return std::to_string(value); });
  text(std::move(key), join(words, " "));
}

void NoteWriter::fractions(std::string key, const std::vector<scene::Fixed>& values) {
  std::vector<std::string> words(values.size());
  std::ranges::transform(values, words.begin(), &scene::Fixed::decimal);
  text(std::move(key), join(words, " "));
}

void NoteWriter::attach_to(tiled::Element& owner) const {
  if (notes_.empty() && own_.empty()) return;
  tiled::Element& list = *owner.children.insert(owner.children.begin(), {"properties"});
  const auto add_all = [&](std::string_view prefix,
                           const std::vector<scene::Property>& properties) {
    for (const auto& [name, type, value] : properties) {
      tiled::Element& element = list.add("property").set("name", std::string{prefix} + name);
      const std::size_t slash = type.find('/');
      if (!type.empty()) element.set("type", type.substr(0, slash));
      if (slash != std::string::npos) element.set("propertytype", type.substr(slash + 1));
      element.set("value", value);
    }
  };
  add_all(note_prefix, notes_);
  add_all("", own_);
}

std::string NoteWriter::as_lines() const {
  std::vector<std::string> lines(notes_.size());
  std::ranges::transform(notes_, lines.begin(),
                         [](const scene::Property& note) { return note.name + ' ' + note.value; });
  return join(lines, "\n");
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

std::vector<std::int64_t> NoteReader::integers(const Note& note, std::size_t count,
                                               std::int64_t min, std::int64_t max) const {
  const auto words = words_of(note.value);
  std::vector<std::int64_t> values;
  for (const std::string_view word : words) {
    const auto value = parse_integer(word);
    if (value && *value >= min && *value <= max) values.push_back(*value);
  }
  if (values.size() == words.size() && (count == 0 || count == words.size())) return values;
  refuse(note, fmt::format("{} from {} to {}", how_many(count, "whole number"), min, max));
  return {};
}

std::vector<std::int64_t> NoteReader::integers(std::string_view key, std::size_t count,
                                               std::int64_t min, std::int64_t max) {
  const auto note = take(key);
  return note ? integers(*note, count, min, max) : std::vector<std::int64_t>{};
}

std::optional<int> NoteReader::integer(std::string_view key, int min, int max) {
  const auto values = integers(key, 1, min, max);
  return values.empty() ? std::nullopt : std::optional{static_cast<int>(values[0])};
}

std::optional<image::Size> NoteReader::size(std::string_view key, int max) {
  const auto values = integers(key, 2, 1, max);
  if (values.empty()) return std::nullopt;
  return image::Size{static_cast<int>(values[0]), static_cast<int>(values[1])};
}

std::optional<image::Point> NoteReader::point(std::string_view key) {
  const auto values = integers(key, 2, INT32_MIN, INT32_MAX);
  if (values.empty()) return std::nullopt;
  return image::Point{static_cast<int>(values[0]), static_cast<int>(values[1])};
}

std::optional<image::Rect> NoteReader::rect(std::string_view key) {
  const auto values = integers(key, 4, -limits::scene_length, limits::scene_length);
  if (values.empty()) return std::nullopt;
  return image::Rect{static_cast<int>(values[0]), static_cast<int>(values[1]),
                     static_cast<int>(values[2]), static_cast<int>(values[3])};
}

std::vector<scene::Fixed> NoteReader::fractions(std::string_view key, std::size_t count) {
  const auto note = take(key);
  if (!note) return {};
  const auto words = words_of(note->value);
  std::vector<scene::Fixed> values;
  for (const std::string_view word : words) {
    if (const auto value = scene::Fixed::parse(word)) values.push_back(*value);
  }
  if (values.size() == count && words.size() == count) return values;
  refuse(*note, how_many(count, "decimal") + " between -32768 and 32768");
  return {};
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
