#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "cli/endings.hpp"
#include "cli/tool.hpp"
#include "edkit/base/output/mirror.hpp"
#include "edkit/superzz/assembler/assembler.hpp"
#include "edkit/superzz/tables/text/text.hpp"
#include "edkit/superzz/world/elements.hpp"
#include "edkit/superzz/world/lumps.hpp"

namespace {

using namespace edkit;

struct Arguments {
  const std::vector<std::string>& inputs;
  const bool& debug;
  const bool& editor;
  const bool& world_beside;
  const std::optional<std::string>& world;
  const std::optional<std::string>& output;
  const std::optional<std::string>& out_dir;
  const std::optional<std::string>& listing;
  const bool& disassemble;
};

Arguments declare_arguments(cli::Tool& tool) {
  tool.takes_jobs();
  tool.takes_keep_going();
  tool.example("edasm -e -w game.asm game.lumps", "Assemble, with editor tables and element names");
  tool.example("edasm -ew game.asm - | superzz0 -ea game.sz0", "Import the result into the world");
  tool.example("edasm -e game.asm -o game.lumps --listing game.lst", "See what each line became");
  tool.example("edasm --disassemble game.sz0", "Show the editor tables of a world as source");
  return {
      tool.inputs("SOURCE", "The source, and then the output unless an option names it"),
      tool.flag("-d,--debug", "Add the DEBUG lump, which lists every name"),
      tool.flag("-e,--editor", "Assemble the ED lines too"),
      tool.flag("-w,--element-names", "Take the element names for x.asm from x.sz0"),
      tool.option("--world", "FILE", "Take the element names from this world"),
      tool.option("-o,--output", "FILE", "Write to FILE; - is standard output"),
      tool.option("--out-dir", "DIR", "Take many inputs, and write DIR/x.lumps for each x.asm"),
      tool.option("--listing", "FILE", "Write each line with its address, cells and meaning"),
      tool.flag("--disassemble", "Turn the editor tables of a world or lump file into source"),
  };
}

struct Task {
  Path input;
  /// Its path is empty if only a listing is asked for.
  Destination output;
};

std::vector<Task> tasks_for_folder(const Arguments& arguments, const Files& files) {
  if (arguments.output) throw cli::UsageError("give -o or --out-dir, not both");
  if (arguments.listing && arguments.inputs.size() > 1) {
    throw cli::UsageError("--listing takes one source");
  }
  std::vector<Path> names;
  std::vector<Path> origins;
  for (const Path input : arguments.inputs) {
    if (input == "-") throw cli::UsageError("standard input has no name for --out-dir; use -o");
    names.push_back(input.filename().with_extension(arguments.disassemble ? ".asm" : ".lumps"));
    origins.push_back(input.parent_path());
  }
  std::vector<Task> tasks;
  for (const Path& folder : folders_to_mirror(names, origins, files)) {
    const std::size_t index = tasks.size();
    tasks.push_back(
        {arguments.inputs[index], {*arguments.out_dir / folder / names[index], Naming::derived}});
  }
  return tasks;
}

Task single_task(const Arguments& arguments, const Files& files) {
  const std::vector<std::string>& inputs = arguments.inputs;
  if (inputs.size() > (arguments.output ? 1 : 2)) {
    throw cli::UsageError("one input has one output; many inputs need --out-dir");
  }
  Path output = inputs.size() == 2 ? inputs[1] : arguments.output.value_or("");
  if (output.empty() && arguments.disassemble) output = "-";
  if (output.empty() && !arguments.listing) {
    throw cli::UsageError("name the output, after the source or with -o");
  }
  if (output == "-" && arguments.listing == "-") {
    throw cli::UsageError("the output and the listing cannot both go to standard output");
  }
  if (arguments.disassemble) {
    cli::check_ending(output, {".asm"}, files);
  } else if (output.ends_with(".asm")) {
    throw InputError({}, "output-clash",
                     "the output '{}' is named like a source; give it another name, or assemble "
                     "both with --out-dir",
                     output.string());
  } else {
    cli::check_ending(output, {".lumps", ".sz0"}, files);
  }
  return {inputs[0], {output}};
}

std::optional<world::Elements> read_elements(const Arguments& arguments, const Path& source,
                                             Files& files) {
  if (!arguments.world && !arguments.world_beside) return std::nullopt;
  const std::optional<Path> path =
      arguments.world ? *arguments.world : world::world_beside(files.place_of(source));
  if (!path) {
    throw InputError({}, "no-world",
                     "-w needs a source that ends in .asm or .ASM, not '{}'; use --world FILE",
                     files.name_of(source));
  }
  return world::read_elements(world::LumpFile::read(files, *path));
}

void report_sizes(const cli::Job& job, const assembler::Assembly& assembly, bool editor) {
  const auto report = [&](std::string_view subject, auto figure) {
    job.detail(fmt::format("{}: {}{}", subject, figure(assembly.program),
                           editor ? fmt::format(" (editor: {})", figure(assembly.editor)) : ""));
  };
  report("Memory", [](const world::Image& image) { return image.end; });
  report("Strings", [](const world::Image& image) {
    return fmt::format("{}/{}", image.strings.size(), image.strings.packed().size() + 1);
  });
}

void assemble(const Arguments& arguments, const Task& task, const cli::Job& job,
              Diagnostics& diagnostics) {
  Files& files = job.files();
  const Source& source = files.read_source(task.input);
  const auto elements = read_elements(arguments, task.input, files);
  if (elements) job.detail(fmt::format("Found {} element names", elements->names().size()));

  const assembler::Options options{
      .editor = arguments.editor,
      .elements = elements ? &*elements : nullptr,
      .record = arguments.listing ? assembler::Record::all_lines : assembler::Record::nothing,
      .list_names = arguments.debug,
  };
  job.detail("Pass 0");
  job.detail("Pass 1");
  const auto assembly = assembler::assemble(source, options, diagnostics);
  if (!assembly) return;
  report_sizes(job, *assembly, options.editor);
  if (!task.output.path.empty())
    files.outputs().write(task.output, assembler::lumps_of(*assembly, options));
  if (arguments.listing) {
    files.outputs().write({*arguments.listing},
                          tables::make_listing(source, *assembly, options.elements));
  }
}

void disassemble(const Arguments& arguments, const Task& task, Files& files,
                 Diagnostics& diagnostics) {
  const auto file = world::LumpFile::read(files, task.input);
  const auto elements = read_elements(arguments, task.input, files);
  files.outputs().write(task.output,
                        tables::disassemble(file, elements ? &*elements : nullptr, diagnostics));
}

}  // namespace

int main(int argc, char** argv) {
  cli::Tool tool{"edasm", "Assemble a Super ZZ Zero source, editor tables included"};
  const Arguments arguments = declare_arguments(tool);
  return tool.run(argc, argv, [&](cli::Job& job) {
    if (arguments.disassemble && (arguments.debug || arguments.world_beside || arguments.listing)) {
      throw cli::UsageError("-d, -w and --listing do not go with --disassemble");
    }
    const auto tasks = arguments.out_dir ? tasks_for_folder(arguments, job.files())
                                         : std::vector{single_task(arguments, job.files())};
    if (arguments.listing) cli::check_ending(*arguments.listing, {".lst"}, job.files());
    std::vector<Destination> targets;
    std::ranges::transform(tasks, std::back_inserter(targets), &Task::output);
    job.for_each_output(targets, [&](std::size_t index, Diagnostics& diagnostics) {
      if (arguments.disassemble) {
        disassemble(arguments, tasks[index], job.files(), diagnostics);
      } else {
        assemble(arguments, tasks[index], job, diagnostics);
      }
    });
  });
}
