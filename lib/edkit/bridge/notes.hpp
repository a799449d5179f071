#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/losses.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/tiled/document.hpp"

namespace edkit::bridge {

/// What Tiled has no field for travels as properties named `edkit:KEY`, here called notes. A bitmap
/// or a prefab has no element of its own, so all its notes are the lines of one property.
class NoteWriter {
 public:
  void text(std::string key, std::string value) { add(std::move(key), "", std::move(value)); }
  void file(std::string key, std::string path) { add(std::move(key), "file", std::move(path)); }
  void flag(std::string key, bool value) { add(std::move(key), "bool", value ? "true" : "false"); }
  void integer(std::string key, std::int32_t value) {
    add(std::move(key), "int", std::to_string(value));
  }
  void integers(std::string key, const std::vector<std::int64_t>& values);
  void fractions(std::string key, const std::vector<scene::Fixed>& values);

  /// The user's own properties, which are no notes.
  void properties(const std::vector<scene::Property>& own) { own_ = own; }

  /// Tiled wants properties before the other children.
  void attach_to(tiled::Element& owner) const;
  std::string as_lines() const;

 private:
  void add(std::string key, std::string type, std::string value) {
    notes_.push_back({std::move(key), std::move(type), std::move(value)});
  }

  std::vector<scene::Property> notes_;
  std::vector<scene::Property> own_;
};

struct Note {
  std::string_view key;
  std::string_view value;
  Span at;
};

/// Each note can be taken once. A bad value is the error `tiled-value`, and its note counts as
/// absent.
class NoteReader {
 public:
  NoteReader(const tiled::Properties& properties, Losses& losses);
  /// Reads the lines of one note.
  NoteReader(const Note& record, Losses& losses);

  std::optional<Note> take(std::string_view key);
  /// The notes whose keys start with `prefix`, with the prefix left off.
  std::vector<Note> take_all(std::string_view prefix);

  std::optional<bool> flag(std::string_view key);
  /// Empty if absent. With a `count` of 0 there may be any number.
  std::vector<std::int64_t> integers(std::string_view key, std::size_t count, std::int64_t min,
                                     std::int64_t max);
  std::vector<std::int64_t> integers(const Note& note, std::size_t count, std::int64_t min,
                                     std::int64_t max) const;
  std::optional<int> integer(std::string_view key, int min = INT32_MIN, int max = INT32_MAX);
  std::optional<image::Size> size(std::string_view key, int max);
  std::optional<image::Point> point(std::string_view key);
  std::optional<image::Rect> rect(std::string_view key);
  /// Empty if absent.
  std::vector<scene::Fixed> fractions(std::string_view key, std::size_t count);

  /// The user's own properties, but for classes and lists.
  std::vector<scene::Property> take_plain_properties();

  void refuse(const Note& note, std::string_view allowed) const;
  /// Reports each property that was not taken as a loss. `owner` is like "layer 'sky'".
  void drop_rest(std::string_view owner) const;

 private:
  std::map<std::string_view, Note> notes_;
  /// The user's own properties.
  std::vector<tiled::Property> others_;
  Losses* losses_;
};

/// The fields that an object in Tiled inherits: all but the position. `prefab` may be null.
scene::Fields inherited_fields(const scene::Prefab* prefab);

/// Notes each field that differs from `base`.
void write_fields(const scene::Fields& fields, const scene::Fields& base, NoteWriter& notes);
/// Overrides each field that has a note. A bitmap must be one of `tables`.
void read_fields(NoteReader& notes, const scene::Tables& tables, scene::Fields& fields);

}  // namespace edkit::bridge
