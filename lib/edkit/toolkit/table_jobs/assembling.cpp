#include <algorithm>
#include <array>

#include "edkit/edkit.hpp"
#include "edkit/superzz/assembler/assembler.hpp"
#include "edkit/superzz/tables/text/text.hpp"
#include "edkit/superzz/world/elements.hpp"
#include "edkit/superzz/world/lumps.hpp"

namespace edkit {
namespace {

/// Starts the job, and gives the output for each input.
std::vector<Destination> begin_outputs(const Inputs& inputs, const Target& target,
                                       std::string_view ending, Run& run) {
  if (!target.is_folder && inputs.size() != 1)
    throw UsageError("one input has one output; many inputs need --out-dir");
  if (target.is_folder && std::ranges::count(inputs, "-") > 0)
    throw UsageError("standard input has no name for --out-dir; use -o");
  run.begin(target, std::string{ending.substr(1)}, inputs);
  if (target.is_folder) return run.outputs_in(target.path, inputs, ending);
  return {{.path = target.path, .source = inputs.front()}};
}

std::optional<world::Elements> read_elements(const AssembleOptions& options, const Path& source,
                                             Files& files) {
  if (!options.world && !options.element_names) return std::nullopt;
  const auto path = options.world ? options.world : world::world_beside(files.place_of(source));
  if (!path) {
    throw InputError({}, "no-world",
                     "-w needs a source that ends in .asm or .ASM, not '{}'; use --world FILE",
                     files.name_of(source));
  }
  return world::read_elements(world::LumpFile::read(files, *path));
}

/// A backup of a world may have any name. Only a world has lumps that no assembler writes.
bool holds_a_world(const Path& file, const Files& files) {
  constexpr auto assembled =
      std::to_array<std::string_view>({"MEMORY", "TEXT", "EVENT", "DEBUG", "MEMORY.ED", "TEXT.ED"});
  const auto is_foreign = [&](std::string_view lump) {
    return std::ranges::count(assembled, lump) == 0;
  };
  const Bytes bytes = files.peek(file);
  if (!world::starts_with_lump(bytes)) return false;
  // The first lump tells even a world that is cut short.
  bool is_world = is_foreign(text_of(bytes).substr(0, text_of(bytes).find('\0')));
  Diagnostics cut_short;
  cut_short.attempt(
      [&] { is_world = std::ranges::any_of(world::LumpFile{"", bytes}.lump_names(), is_foreign); });
  return is_world;
}

void report_sizes(const assembler::Assembly& assembly, bool editor, const Run& run) {
  const auto report = [&](std::string_view subject, auto figure) {
    run.detail(fmt::format("{}: {}{}", subject, figure(assembly.program),
                           editor ? fmt::format(" (editor: {})", figure(assembly.editor)) : ""));
  };
  report("Memory", [](const world::Image& image) { return image.end; });
  report("Strings", [](const world::Image& image) {
    return fmt::format("{}/{}", image.strings.size(), image.strings.packed().size() + 1);
  });
}

void assemble_one(const Destination& output, const AssembleOptions& asked, Run& run,
                  Diagnostics& diagnostics) {
  Files& files = run.files();
  const Source& source = files.read_source(output.source);
  const auto elements = read_elements(asked, output.source, files);
  if (elements) run.detail(fmt::format("Found {} element names", elements->names().size()));

  const assembler::Options options{
      .editor = asked.editor,
      .elements = elements ? &*elements : nullptr,
      .record = asked.listing ? assembler::Record::all_lines : assembler::Record::nothing,
      .list_names = asked.debug,
  };
  run.detail("Pass 0");
  run.detail("Pass 1");
  const auto assembly = assembler::assemble(source, options, diagnostics);
  if (!assembly) return;
  report_sizes(*assembly, options.editor, run);
  if (!output.path.empty()) files.outputs().write(output, assembler::lumps_of(*assembly, options));
  if (asked.listing) {
    files.outputs().write({*asked.listing},
                          tables::make_listing(source, *assembly, options.elements));
  }
}

}  // namespace

bool Toolkit::assemble(const Inputs& sources, const AssembleOptions& options,
                       const Target& target) {
  return attempt([&] {
    const std::vector<Destination> outputs = begin_outputs(sources, target, ".lumps", *this);
    if (options.listing && sources.size() > 1) throw UsageError("--listing takes one source");
    if (!target.is_folder && target.path.ends_with(".asm")) {
      throw InputError({}, "output-clash",
                       "the output '{}' is named like a source; give it another name, or assemble "
                       "both with --out-dir",
                       target.path.string());
    }
    if (!target.is_folder) check_ending(target.path, {".lumps", ".sz0"});
    if (!this->options().force && holds_a_world(target.path, files())) {
      throw InputError({}, "output-clash",
                       "the output '{}' would replace a world; give it another name",
                       target.path.string());
    }
    if (options.listing) check_ending(*options.listing, {".lst"});
    for_each_output(outputs, [&](std::size_t index, Diagnostics& found) {
      assemble_one(outputs[index], options, *this, found);
    });
  });
}

bool Toolkit::disassemble(const Inputs& inputs, const AssembleOptions& options,
                          const Target& target) {
  if (options.debug || options.element_names || options.listing)
    throw UsageError("-d, -w and --listing do not go with --disassemble");
  return attempt([&] {
    const std::vector<Destination> outputs = begin_outputs(inputs, target, ".asm", *this);
    if (!target.is_folder) check_ending(target.path, {".asm"});
    for_each_output(outputs, [&](std::size_t index, Diagnostics& found) {
      const auto file = world::LumpFile::read(files(), inputs[index]);
      const auto elements = read_elements(options, inputs[index], files());
      files().outputs().write(outputs[index],
                              tables::disassemble(file, elements ? &*elements : nullptr, found));
    });
  });
}

}  // namespace edkit
