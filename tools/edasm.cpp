#include <optional>
#include <string>
#include <vector>

#include "cli/tool.hpp"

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

/// As for sz0asm, the output may follow the source.
std::pair<Inputs, Target> split_arguments(const Arguments& arguments) {
  const std::vector<std::string>& names = arguments.inputs;
  if (names.size() == 2 && !arguments.output && !arguments.out_dir) return {names[0], names[1]};
  return {names,
          cli::target_of(arguments.output, arguments.out_dir, arguments.disassemble ? "-" : "")};
}

}  // namespace

int main(int argc, char** argv) {
  cli::Tool tool{"edasm", "Assemble a Super ZZ Zero source, editor tables included"};
  const Arguments arguments = declare_arguments(tool);
  return tool.run(argc, argv, [&](cli::Job& job) {
    const auto [inputs, target] = split_arguments(arguments);
    if (target.path.empty() && !arguments.listing && inputs.size() == 1)
      throw UsageError("name the output, after the source or with -o");
    if (target.path == "-" && arguments.listing == "-")
      throw UsageError("the output and the listing cannot both go to standard output");
    const AssembleOptions options{arguments.editor, arguments.debug, arguments.world_beside,
                                  arguments.world, arguments.listing};
    arguments.disassemble ? job.disassemble(inputs, options, target)
                          : job.assemble(inputs, options, target);
  });
}
