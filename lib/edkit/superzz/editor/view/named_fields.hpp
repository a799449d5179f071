#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/superzz/editor/game.hpp"
#include "edkit/superzz/editor/state.hpp"
#include "edkit/superzz/tables/tables.hpp"

/// The values in a state, by the names that scenarios, traces and summaries all use.
namespace edkit::editor {

enum class Notation : std::uint8_t { decimal, hexadecimal, element, flag };

std::string spell(std::int64_t value, Notation notation, const Game& game);

template <class Owner>
struct Field {
  std::string_view name;
  Notation notation;
  std::int64_t min;
  std::int64_t max;
  std::int64_t (*get)(const Owner&);
  void (*set)(Owner&, std::int64_t);
};

/// Defined for `Tile`, `Stat`, `XyRecord`, `Board`, `Registers`, `Settings` and `Run`.
template <class Owner>
std::span<const Field<Owner>> fields_of();

/// "kind DOOR, color 0x4F, param 0x00, stat 0".
template <class Owner>
std::string describe_fields(const Owner& owner, const Game& game) {
  std::string text;
  for (const Field<Owner>& field : fields_of<Owner>()) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", field.name,
                        spell(field.get(owner), field.notation, game));
  }
  return text;
}

/// "under", "main" or "overlay".
std::string_view name_of(Layer layer);

/// A row of the board info form whose label `ED1` can set.
struct InfoLabel {
  std::string_view name;
  /// In UTF-8; empty for a row that the form leaves out.
  std::optional<std::string> text;
  bool custom = false;
};

std::vector<InfoLabel> info_labels(const tables::Tables& tables, const Settings& settings);
/// The column of the text editor's guide line; 0 if it has none.
int text_margin(const tables::Tables& tables);

/// The lines that stand under a screen: the tiles and stat at the cursor, the brush, the registers,
/// and what the editor would show on screens that the model does not draw.
std::string summarize(const Game& game, const State& state);

}  // namespace edkit::editor
