#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "edkit/base/losses.hpp"
#include "edkit/scene/scene.hpp"
#include "edkit/tiled/document.hpp"

/// What Tiled has no field for travels as properties named `edkit:KEY`, here called notes.
namespace edkit::bridge {

/// Adds notes to `owner`.
struct NoteWriter {
  tiled::Element& owner;

  void text(std::string_view key, std::string_view value, std::string_view type = "string") const;
  void flag(std::string_view key, bool value) const { text(key, value ? "true" : "false", "bool"); }
  void integer(std::string_view key, int value) const { text(key, std::to_string(value), "int"); }
  void integers(std::string_view key, const std::vector<std::int64_t>& values) const;
  /// A bitmap or a prefab has no element in the map, so all its notes are the lines of one note.
  void record(std::string_view key, const tiled::Element& notes) const;

  /// Notes each field that differs from `base`.
  void fields(const scene::Fields& own, const scene::Fields& base) const;
  /// The user's own properties, which are no notes.
  void properties(const std::vector<scene::Property>& own) const;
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
  /// Empty if there is no note. With a `count` of 0 there may be any number.
  std::vector<std::int64_t> integers(const std::optional<Note>& note, std::size_t count,
                                     std::int64_t min, std::int64_t max) const;
  std::optional<int> integer(std::string_view key, int min = INT32_MIN, int max = INT32_MAX);
  image::Size size(std::string_view key, int max, image::Size if_absent);
  // Each reads a number for each target. Without a note, the targets stay as they are.
  void read(const std::optional<Note>& note, image::Rect& rect) const;
  void read(const std::optional<Note>& note, std::initializer_list<int*> targets,
            int min = INT32_MIN, int max = INT32_MAX) const;
  void read(std::string_view key, std::initializer_list<scene::Fixed*> targets);

  /// Overrides each field that has a note. A bitmap must be one of `tables`.
  void read_fields(const scene::Tables& tables, scene::Fields& fields);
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

}  // namespace edkit::bridge
