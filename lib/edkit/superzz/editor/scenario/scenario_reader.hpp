#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/data/node.hpp"
#include "edkit/superzz/editor/view/named_fields.hpp"

namespace edkit::editor {

/// Reads the maps and values of a scenario, for both `given` and `expect`.
class ScenarioReader {
 public:
  /// What to do with the value of one key.
  struct Part {
    std::string_view key;
    /// Empty for a key that the caller reads itself.
    std::function<void(const data::Node&)> read;
  };
  using Parts = std::vector<Part>;

  ScenarioReader(const Game& game, Diagnostics& diagnostics)
      : game_(&game), diagnostics_(&diagnostics) {}

  const Game& game() const { return *game_; }
  Diagnostics& diagnostics() const { return *diagnostics_; }

  /// Reads the map's keys in the order of `parts`, and reports unknown keys and each part's error.
  void read_map(const data::Node& map, const Parts& parts) const;
  /// Reads each item of a list, or entry of a map. An error in one does not stop the others.
  template <class Item, class Read>
  void read_each(const std::vector<Item>& items, const Read& read) const {
    for (const Item& item : items) diagnostics_->attempt([&] { read(item); });
  }

  /// A part for each field of `Owner`, which calls `use(field, value, node)`.
  template <class Owner, class Use>
  Parts field_parts(const Use& use) const {
    Parts parts;
    for (const Field<Owner>& field : fields_of<Owner>()) {
      parts.push_back({field.name, [this, &field, use](const data::Node& node) {
                         use(field, read_value(node, field.notation, field.min, field.max), node);
                       }});
    }
    return parts;
  }

  std::int64_t read_value(const data::Node& node, Notation notation, std::int64_t min,
                          std::int64_t max) const;
  /// `[x, y]`, within `size`.
  static Point read_point(const data::Node& node, Size size);
  /// The value of a key that the map must have.
  static const data::Node& require(const data::Node& map, std::string_view key);

 private:
  const Game* game_;
  Diagnostics* diagnostics_;
};

ScenarioReader::Parts operator+(ScenarioReader::Parts parts, const ScenarioReader::Parts& more);

}  // namespace edkit::editor
