#include "edkit/superzz/assembler/output.hpp"

#include <string>

#include "edkit/superzz/world/lumps.hpp"

namespace edkit::assembler {
namespace {

std::string debug_text(const std::vector<Name>& names) {
  std::string text;
  for (const Name& name : names) {
    // A negative value is written with its sign extended to 64 bits.
    const auto value = static_cast<std::uint64_t>(std::int64_t{name.value});
    text += fmt::format("{}\tIS ${:X} ; {}\n", name.text, value, name.line);
  }
  return text;
}

}  // namespace

Bytes lumps_of(const Assembly& assembly, const Options& options) {
  Bytes file;
  // Room for two full memories and their strings, so that the file is not moved as it grows.
  file.reserve((5 * world::memory_cells) + assembly.program.strings.packed().size() +
               assembly.editor.strings.packed().size());
  if (!assembly.is_disassembly) {
    world::append_program_lumps(file, assembly.program);
    world::append_cells_lump(file, "EVENT", assembly.events);
  }
  if (options.list_names) world::append_lump(file, "DEBUG", bytes_of(debug_text(assembly.names)));
  if (options.editor) world::append_editor_lumps(file, assembly.editor);
  return file;
}

}  // namespace edkit::assembler
