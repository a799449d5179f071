#include "edkit/base/output/replacing.hpp"

#include <algorithm>
#include <array>
#include <system_error>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"

namespace edkit {
namespace {

constexpr std::array source_endings{".asm",  ".sz0",   ".f",   ".stm",     ".iol",
                                    ".tad",  ".pmp",   ".tmx", ".tmj",     ".tsx",
                                    ".tsj",  ".tx",    ".tj",  ".world",   ".tiled-project",
                                    ".ldtk", ".ldtkl", ".ase", ".aseprite"};

/// The start of a file if it is a PNG, and otherwise all of it up to the limit for one file.
Bytes telling_part(const Input& file) {
  Bytes bytes(std::min<std::uint64_t>(file.size(), 8));
  file.read(0, bytes);
  if (is_png(bytes)) return bytes;
  bytes.resize(std::min(file.size(), limits::file_size));
  file.read(0, bytes);
  return bytes;
}

Examined examine_file(const Input& file, ByteView part) {
  return is_png(part) ? examine_png(file) : examine(part);
}

enum class Lumps : std::uint8_t { none, assembled, world };

/// A world and the assembler's output are both lumps: a name, a NUL, a length and the data. The
/// output must be exactly what the engine imports, so it has no seal and is known by its lumps.
Lumps lumps_in(std::string_view file) {
  constexpr auto assembled =
      std::to_array<std::string_view>({"MEMORY", "TEXT", "EVENT", "DEBUG", "MEMORY.ED", "TEXT.ED"});
  constexpr std::string_view name_characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
  constexpr std::size_t length_size = 4;
  Lumps found = Lumps::none;
  while (!file.empty()) {
    const std::size_t end = file.find_first_not_of(name_characters);
    if (end == 0 || end == std::string_view::npos || file[end] != '\0') break;
    if (std::ranges::count(assembled, file.substr(0, end)) == 0) return Lumps::world;
    found = Lumps::assembled;
    file.remove_prefix(end + 1);
    if (file.size() < length_size) break;
    const std::uint64_t length =
        (std::uint64_t{load_le16(bytes_of(file))} << 16) | load_le16(bytes_of(file), 2);
    file.remove_prefix(std::min<std::uint64_t>(length_size + length, file.size()));
  }
  return found;
}

bool holds_any(std::string_view text, std::initializer_list<std::string_view> signs) {
  return std::ranges::any_of(
      signs, [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; });
}

/// People write editor tests and settings in YAML. edkit writes only scenes and lists of prefabs.
bool is_handwritten_yaml(const Path& path, std::string_view text) {
  return (path.ends_with(".yaml") || path.ends_with(".yml")) && holds_any(text, {":"}) &&
         !holds_any(text, {"edkit-scene"}) && !text.starts_with("prefabs:");
}

Verdict judge_file(const Replacement& output, const Input& file, bool is_named_as_source) {
  const Bytes part = telling_part(file);
  const std::string_view text = text_of(part);
  const Lumps lumps = lumps_in(text);
  if (part.empty() || lumps == Lumps::assembled) return Verdict::replace;
  const bool is_source = is_named_as_source || lumps == Lumps::world || is_source_text(text) ||
                         is_handwritten_yaml(output.path, text);
  if (!is_source && output.naming == Naming::typed) return Verdict::replace;

  const Examined old = examine_file(file, part);
  if (old.whole == output.checksum || old.sealed == output.checksum) return Verdict::same;
  if ((old.sealed && (output.is_source || !is_source)) || output.is_vouched_for(old.whole))
    return Verdict::replace;
  return Verdict::refuse;
}

}  // namespace

// Tiled's files may end in `.json` or `.xml`, and a damaged one is still someone's work. So this
// goes by words that they have, and parses nothing.
bool is_source_text(std::string_view text) {
  if (text.starts_with("STMP")) return true;
  std::string narrowed;
  if (is_utf16(text)) {
    std::ranges::remove_copy(text, std::back_inserter(narrowed), '\0');
    text = narrowed;
  }
  const std::size_t first = text.find_first_not_of("\xEF\xBB\xBF\xFF\xFE \t\r\n");
  if (first == std::string_view::npos) return false;
  if (text[first] == '<') return holds_any(text, {"<map", "<tileset", "<template"});
  return text[first] == '{' && !holds_any(text.substr(0, 64), {"edkit-scene"}) &&
         holds_any(text, {R"("tilewidth")", R"("template")", R"("fileName")", R"("regexp")"});
}

Verdict judge(const Replacement& output, const Disk& disk) {
  if (disk.kind(output.path) != FileKind::file) return Verdict::replace;
  const Path target = disk.resolved(output.path);
  const bool is_named_as_source = has_source_ending(output.path) || has_source_ending(target);
  try {
    return judge_file(output, *disk.open(target), is_named_as_source);
  } catch (const std::system_error&) {
    // Nothing shows that a file which cannot be read is ours.
    return !is_named_as_source && output.naming == Naming::typed ? Verdict::replace
                                                                 : Verdict::refuse;
  }
}

Examined examine(const Path& path, const Disk& disk) {
  if (disk.kind(path) != FileKind::file) return {};
  try {
    const auto file = disk.open(disk.resolved(path));
    return examine_file(*file, telling_part(*file));
  } catch (const std::system_error&) {
    return {};
  }
}

bool has_source_ending(const Path& path) {
  return std::ranges::any_of(source_endings,
                             [&](const char* ending) { return path.ends_with(ending); });
}

}  // namespace edkit
