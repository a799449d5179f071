#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "edkit/base/output/destination.hpp"
#include "edkit/base/text.hpp"

/// The endings of the files that edkit reads or writes. This header needs no reader, so that every
/// tool can know which files are a person's work.
namespace edkit::formats {

enum class FormatId : std::uint8_t {
  stm,
  object_list,
  script,
  compiled_scene,
  tiled_map,
  tiled_world,
  ldtk,
  ldtk_level,
  promotion,
  aseprite,
  /// A file that the map tools do not search for.
  other,
};

struct FormatEnding {
  std::string_view ending;
  FormatId format = FormatId::other;
  /// Other programs use the ending too, so only a file's contents can tell its format.
  bool is_shared = false;
};

/// People edit all of these. Of two maps with one name, the map whose ending comes first leads.
constexpr auto source_endings = std::to_array<FormatEnding>({
    {".stm", FormatId::stm},
    {".iol", FormatId::object_list},
    {".f", FormatId::script},
    {".tmx", FormatId::tiled_map},
    {".tmj", FormatId::tiled_map},
    {".world", FormatId::tiled_world},
    {".ldtk", FormatId::ldtk},
    {".ldtkl", FormatId::ldtk_level},
    {".pmp", FormatId::promotion},
    {".aseprite", FormatId::aseprite},
    {".ase", FormatId::aseprite, true},
    {".json", FormatId::compiled_scene, true},
    {".json", FormatId::tiled_map, true},
    {".json", FormatId::ldtk, true},
    {".xml", FormatId::tiled_map, true},
    {".yaml", FormatId::compiled_scene, true},
    {".yml", FormatId::compiled_scene, true},
    {".lua", FormatId::other, true},
    {".tsx"},
    {".tsj"},
    {".tx"},
    {".tj"},
    {".tiled-project"},
    {".tad"},
    {".asm"},
    {".sz0"},
});

constexpr std::array picture_endings{".png",  ".apng", ".gif", ".jpg",
                                     ".jpeg", ".webp", ".bmp", ".pcx"};

/// The first row for a file's ending, in any letter case. Null if there is none.
inline const FormatEnding* source_ending_of(const Path& file) {
  const std::string name = file.string();
  const auto* found = std::ranges::find_if(source_endings, [&](const FormatEnding& each) {
    return ends_with_ignoring_case(name, each.ending);
  });
  return found != source_endings.end() ? found : nullptr;
}

inline Ending ending_of(const Path& file) {
  const auto ends_in = [name = file.string()](std::string_view ending) {
    return ends_with_ignoring_case(name, ending);
  };
  if (std::ranges::any_of(picture_endings, ends_in)) return Ending::picture;
  return source_ending_of(file) != nullptr ? Ending::source : Ending::other;
}

}  // namespace edkit::formats
