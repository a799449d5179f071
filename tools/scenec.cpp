#include "cli/reading.hpp"
#include "cli/tool.hpp"
#include "edkit/merge/merge_files.hpp"
#include "scenec_jobs/converting.hpp"
#include "scenec_jobs/inspecting.hpp"

int main(int argc, char** argv) {
  using namespace edkit;
  cli::Tool tool{"scenec", "Compile, check, compare and convert scenes and maps"};
  const scenec::Arguments arguments{
      tool.inputs("INPUT", "Scenes, maps, worlds, artists' files, or folders of them", 0),
      tool.option("-o,--output", "FILE", "Write one output, whose ending picks the format"),
      tool.option("--out-dir", "DIR", "Write an output for each map or scene"),
  };
  const auto converting = scenec::Converting::declare(tool);
  const auto inspecting = scenec::Inspecting::declare(tool);
  const bool& merges = tool.flag("--merge", "Merge the inputs BASE, OURS and THEIRS into -o");
  const cli::ReadingOptions reading{tool};
  tool.takes_jobs();
  tool.takes_keep_going();
  tool.example("scenec level.scn.f -o level.json", "Compile a scene");
  tool.example("scenec scenes.f --scene dock -o dock.yaml", "Compile one scene of many");
  tool.example("scenec game --out-dir build", "Compile every scene of a project");
  tool.example("scenec old --out-dir new --format scn.f", "Migrate a project to the named dialect");
  tool.example("scenec level.scn.f -o level.tmx", "Take a scene to Tiled");
  tool.example("scenec maps --out-dir web --format tmj",
               "Convert a folder of maps, with its subfolders");
  tool.example("scenec game --check", "Find what is wrong or unused in a project");
  tool.example("scenec --diff old.tmx new.tmx -o changes.png", "List and draw what changed");
  tool.example("scenec --diff old new --out-dir review", "Write a review of two folders of maps");

  return tool.run(argc, argv, [&](cli::Job& job) {
    // The findings of --check go to standard error, like every other diagnostic of this tool.
    job.reserve_output();
    inspecting.check_usage(arguments);
    if (arguments.output && arguments.out_dir)
      throw cli::UsageError("give -o or --out-dir, not both");
    if (merges) {
      const std::vector<Path> in = arguments.input_paths();
      if (in.size() != 3 || !arguments.output || inspecting.job_count() != 0 ||
          converting.is_given())
        throw cli::UsageError("--merge takes BASE OURS THEIRS -o RESULT, and no other job");
      if (merge::merge_files(in[0], in[1], in[2], *arguments.output, job.files(),
                             job.diagnostics()) != 0)
        job.answer_no();
    } else if (inspecting.job_count() == 0) {
      convert_inputs(arguments, converting, reading.value(), job);
    } else if (converting.is_given()) {
      throw cli::UsageError(
          "--check, --diff and --dump take none of the options for converting; convert in a second "
          "command");
    } else {
      inspect_inputs(arguments, inspecting, reading.value(), job);
    }
  });
}
