#include <optional>
#include <string>

#include "cli/tool.hpp"
#include "edkit/base/text.hpp"
#include "edkit/image/png_writer.hpp"
#include "edkit/scene/catalog/catalog.hpp"
#include "edkit/scene/iol.hpp"

using namespace edkit;

int main(int argc, char** argv) {
  cli::Tool tool{"prefabdump", "List a project's prefabs and bitmaps"};
  const auto& inputs = tool.inputs("PROJECT", "A project's folder, or any file in it", 1, 1);
  const auto& output =
      tool.option("-o,--output", "FILE", "Write to FILE, whose ending picks the format");
  const auto& format = tool.choice("--format", scene::catalog_formats(), "The format to write");
  const auto& unused = tool.flag("--unused", "List only what nothing uses");
  const auto& sheet = tool.option("--sheet", "FILE", "Draw the prefabs, with labels, as a PNG");
  const auto& font = tool.option("--font", "FILE", "The font for those labels");
  const auto& allow_missing =
      tool.flag("--allow-missing", "Only warn if a prefab's bitmap is missing");
  const auto& iol_numbers =
      tool.choice("--iol-numbers", scene::iol_number_names(), "The numbers in the .iol files read");
  tool.takes_jobs();
  tool.example("prefabdump game", "Show both tables, and who uses what");
  tool.example("prefabdump game --unused", "Find what can go");
  tool.example("prefabdump game --format c -o prefabs.h", "Make a header of this build's numbers");
  tool.example("prefabdump game --sheet prefabs.png", "Draw a contact sheet");

  return tool.run(argc, argv, [&](cli::Job& job) {
    if (font && !sheet) throw UsageError("--font is for --sheet");
    const Path file = output.value_or("-");
    if (!format && file.ends_with(".png")) {
      throw UsageError("for a picture, give --sheet {}", file.string());
    }
    const bool writes_list = !sheet || output || format;
    if (writes_list && sheet == "-" && file == "-") {
      throw UsageError("the sheet and the list cannot both go to standard output");
    }
    const std::string form = format.value_or(scene::catalog_format_of(file));
    if (sheet) job.check_ending(*sheet, {".png"});
    if (form == "text" || form != scene::catalog_format_of(file)) job.check_ending(file, {".txt"});
    image::ImageCache images{job.files()};
    const scene::Catalog catalog =
        scene::make_catalog(inputs.front(), images,
                            {.only_unused = unused,
                             .allow_missing = allow_missing,
                             .iol_numbers = scene::iol_numbers_named(iol_numbers),
                             .threads = job.threads()},
                            job.diagnostics());
    if (job.diagnostics().has_errors()) return;
    Outputs& outputs = job.files().outputs();
    if (writes_list) outputs.write({file}, write_catalog(catalog, form));
    if (sheet) {
      const image::Font labels{job.files(), font};
      outputs.write({*sheet}, encode_png(draw_contact_sheet(catalog, images, labels)));
    }
  });
}
