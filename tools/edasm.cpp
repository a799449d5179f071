#include <optional>
#include <string>
#include <vector>

#include "cli/tool.hpp"
#include "edkit/assembler/assembler.hpp"
#include "edkit/assembler/output.hpp"
#include "edkit/world/elements.hpp"
#include "edkit/world/lumps.hpp"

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
};

Arguments declare_arguments(cli::Tool& tool) {
  tool.takes_jobs();
  tool.example("edasm -e -w game.asm game.lumps",
               "Assemble with the editor tables and element names");
  tool.example("edasm -ew game.asm - | superzz0 -ea game.sz0", "Import the result into the world");
  return {
      tool.inputs("SOURCE [OUTPUT]", "The source and the lump file to write, or many sources"),
      tool.flag("-d,--debug", "Add the DEBUG lump, which lists every name"),
      tool.flag("-e,--editor", "Assemble the ED lines too"),
      tool.flag("-w,--element-names", "Define the element names of x.sz0 for x.asm"),
      tool.option("--world", "FILE", "Define the element names of this world"),
      tool.option("-o,--output", "FILE", "Write to FILE; - is standard output"),
      tool.option("--out-dir", "DIR", "Write DIR/x.lumps for each x.asm"),
  };
}

struct Task {
  Path input;
  std::optional<Path> output;
};

std::vector<Task> plan_tasks(const Arguments& arguments) {
  const std::vector<std::string>& inputs = arguments.inputs;
  if (arguments.out_dir) {
    if (arguments.output) throw cli::UsageError("give -o or --out-dir, not both");
    std::vector<Task> tasks;
    for (const Path input : inputs) {
      if (input == "-") throw cli::UsageError("standard input has no name for --out-dir; use -o");
      tasks.push_back({input, *arguments.out_dir / input.filename().replace_extension(".lumps")});
    }
    return tasks;
  }
  if (inputs.size() > (arguments.output ? 1 : 2)) {
    throw cli::UsageError("one source has one output; many sources need --out-dir");
  }
  if (inputs.size() == 2) return {{inputs[0], inputs[1]}};
  if (!arguments.output) throw cli::UsageError("name the output, after the source or with -o");
  return {{inputs[0], arguments.output}};
}

std::optional<world::Elements> read_elements(const Arguments& arguments, const Path& source,
                                             Files& files) {
  if (!arguments.world && !arguments.world_beside) return std::nullopt;
  const std::optional<Path> path = arguments.world ? *arguments.world : world::world_beside(source);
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
  if (elements) job.detail(fmt::format("Found {} element names", elements->named_count()));

  const assembler::Options options{
      .editor = arguments.editor,
      .elements = elements ? &*elements : nullptr,
      .list_names = arguments.debug,
  };
  job.detail("Pass 0");
  job.detail("Pass 1");
  const auto assembly = assembler::assemble(source, options, diagnostics);
  if (!assembly) return;
  report_sizes(job, *assembly, options.editor);
  if (task.output) assembler::write_lumps(files, *task.output, *assembly, options);
}

}  // namespace

int main(int argc, char** argv) {
  cli::Tool tool{"edasm", "Assemble a Super ZZ Zero source, editor tables included"};
  const Arguments arguments = declare_arguments(tool);
  return tool.run(argc, argv, [&](cli::Job& job) {
    const std::vector<Task> tasks = plan_tasks(arguments);
    if (arguments.out_dir) job.files().make_directories(*arguments.out_dir);
    job.for_each(tasks.size(), [&](std::size_t index, Diagnostics& diagnostics) {
      assemble(arguments, tasks[index], job, diagnostics);
    });
  });
}
