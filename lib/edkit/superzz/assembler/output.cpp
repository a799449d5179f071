#include "edkit/superzz/assembler/output.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "edkit/base/byte_reader.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/world/lumps.hpp"

namespace edkit::assembler {
namespace {

constexpr auto assembled_lumps =
    std::to_array<std::string_view>({"MEMORY", "TEXT", "EVENT", "DEBUG", "MEMORY.ED", "TEXT.ED"});

std::string debug_text(const std::vector<Name>& names) {
  std::string text;
  for (const Name& name : names) {
    // A negative value is written with its sign extended to 64 bits.
    const auto value = static_cast<std::uint64_t>(std::int64_t{name.value});
    text += fmt::format("{}\tIS ${:X} ; {}\n", name.text, value, name.line);
  }
  return text;
}

/// The name of the first lump that no assembler writes. A damaged world is still a world, so this
/// goes by as many names as it can reach.
std::optional<std::string_view> first_foreign_lump(ByteView file) {
  while (world::starts_with_lump(file)) {
    const std::string_view name = text_of(file).substr(0, text_of(file).find('\0'));
    if (std::ranges::count(assembled_lumps, name) == 0) return name;
    try {
      ByteReader reader{file, {}, {}};
      world::read_lump(reader);
      file = file.subspan(reader.position());
    } catch (const InputError&) {
      break;
    }
  }
  return std::nullopt;
}

}  // namespace

Bytes lumps_of(const Assembly& assembly, const Options& options) {
  Bytes file;
  // Room for two full memories and their strings, so that the file is not moved as it grows.
  file.reserve((5 * world::memory_cells) + assembly.program.strings.packed().size() +
               assembly.editor.strings.packed().size());
  world::append_program_lumps(file, assembly.program);
  world::append_cells_lump(file, "EVENT", assembly.events);
  if (options.list_names) world::append_lump(file, "DEBUG", bytes_of(debug_text(assembly.names)));
  if (options.editor) world::append_editor_lumps(file, assembly.editor);
  return file;
}

void write_lumps(Files& files, const Path& path, const Assembly& assembly, const Options& options) {
  if (path.ends_with(".asm")) {
    throw InputError({}, "output-clash",
                     "the output '{}' is named like a source; give it another name", path.string());
  }
  const Overwrite overwrite = protect_world(files, path) ? Overwrite::source : Overwrite::product;
  files.write(path, lumps_of(assembly, options), overwrite);
}

bool protect_world(const Files& files, const Path& path) {
  const Bytes contents = files.peek(path);
  if (const auto lump = first_foreign_lump(contents)) {
    throw InputError(
        {}, "output-clash",
        "the output '{}' would replace a world (it has the lump {:.40}); give it another name",
        path.string(), *lump);
  }
  return world::starts_with_lump(contents);
}

}  // namespace edkit::assembler
