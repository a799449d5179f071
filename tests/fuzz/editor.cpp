#include "edkit/editor/editor.hpp"

#include "edkit/base/memory_disk.hpp"
#include "edkit/editor/gallery.hpp"
#include "edkit/editor/summary.hpp"
#include "edkit/editor/trace.hpp"

/// The input is a line of keys, and then a source or a lump file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace edkit;
  const std::string_view input = text_of({data, size});
  const std::size_t line_end = input.find('\n');
  MemoryDisk disk;
  disk.put("fuzz.asm", input.substr(line_end + 1));
  Files files{disk};
  Diagnostics diagnostics;
  try {
    auto document = tables::load(files, "fuzz.asm", {.lenient = true}, diagnostics);
    if (!document) return 0;
    const editor::Project project{std::move(*document)};
    editor::Budget budget{200'000};
    editor::Trace trace{project, [](std::string_view /*line*/) {}};
    editor::Editor model{{project, editor::State{project.elements()}, budget, &trace}};
    model.open_new_board();
    for (const editor::Key& key : editor::parse_keys(input.substr(0, line_end), {}, diagnostics)) {
      model.press(key);
    }
    plain_text(model.screen());
    summarize(project, model.state());
    gallery_page("fuzz", collect_gallery(project, diagnostics));
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
