#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/tool.hpp"
#include "edkit/base/text.hpp"
#include "edkit/data/yaml.hpp"
#include "edkit/superzz/editor/editor.hpp"
#include "edkit/superzz/editor/scenario/scenario.hpp"
#include "edkit/superzz/editor/view/gallery.hpp"
#include "edkit/superzz/editor/view/named_fields.hpp"
#include "edkit/superzz/editor/view/screen.hpp"

namespace {

using namespace edkit;
using OptionalText = std::optional<std::string>;

struct Arguments {
  const std::vector<std::string>& inputs;
  const OptionalText& world;
  const OptionalText& keys;
  const std::optional<std::int64_t>& board;
  const bool& new_board;
  const OptionalText& given;
  const bool& whole;
  const bool& gallery;
  const std::vector<std::string>& tests;
  const bool& trace;
  const OptionalText& output;
  const OptionalText& font;
};

Arguments declare_arguments(cli::Tool& tool) {
  tool.takes_jobs();
  tool.example("edrun game.asm --keys 'F2 T'", "Show the screen after these keys");
  tool.example("edrun game.asm --gallery -o out/", "Draw every menu and form, with an index page");
  tool.example("edrun game.sz0 --board 3 --keys 'F7 I' --whole -o secrets.png",
               "Draw all of a board under a revealing list");
  tool.example("edrun game.asm --test editor-tests.yaml", "Run the scenarios of a file");
  return {
      tool.inputs("INPUT", "A source, an assembler's output or a world", 1, 1),
      tool.option("--world", "FILE", "Take elements and boards from this world"),
      tool.option("--keys", "KEYS", "Press these keys, such as 'F2 T Alt+S Esc'"),
      tool.integer("--board", "N", 0, 0xFFFF, "Start on this board of the world"),
      tool.flag("--new-board", "Start by making a new board"),
      tool.option("--given", "YAML", "Start as a scenario's 'given' says: '{cursor: [2, 1]}'"),
      tool.flag("--whole", "Show the whole board in place of the screen"),
      tool.flag("--gallery", "Draw every menu and form into the folder that -o names"),
      tool.repeated("--test", "FILE", "Run the scenarios of FILE"),
      tool.flag("--trace", "Print each instruction as it runs, and what it changes"),
      tool.option("-o,--output", "FILE", "Write a PNG picture, or plain text to FILE.txt"),
      tool.option("--font", "FILE", "Draw with this font in place of Terminus"),
  };
}

bool writes_text(const Arguments& arguments) {
  return ends_with_ignoring_case(*arguments.output, ".txt");
}

void check_usage(const Arguments& arguments) {
  const bool testing = !arguments.tests.empty();
  const bool plays = arguments.keys || arguments.board || arguments.new_board || arguments.given ||
                     arguments.whole;
  if (testing && (plays || arguments.gallery || arguments.output)) {
    throw UsageError("--test takes its keys and boards from the file, and draws nothing");
  }
  if (arguments.gallery && (plays || arguments.trace)) {
    throw UsageError("--gallery presses its own keys, on an empty board");
  }
  if (arguments.gallery && arguments.output.value_or("-") == "-") {
    throw UsageError("--gallery needs a folder to write to: -o DIR");
  }
  if (arguments.font && !arguments.gallery && (!arguments.output || writes_text(arguments))) {
    throw UsageError(
        "--font is for pictures, and text has no font; add -o FILE.png, or leave it out");
  }
  if (arguments.gallery || !arguments.output) return;
  if (!Path{*arguments.output}.extension().empty() && !writes_text(arguments) &&
      !ends_with_ignoring_case(*arguments.output, ".png")) {
    throw UsageError("the output's name must end in .png or .txt, unlike '{}'", *arguments.output);
  }
  if (arguments.trace && arguments.output == "-") {
    throw UsageError("--trace and the picture cannot share standard output");
  }
}

std::vector<editor::Key> read_keys(const Arguments& arguments) {
  Diagnostics mistakes;
  auto keys = editor::parse_keys(arguments.keys.value_or(""), {}, mistakes);
  if (mistakes.has_errors()) throw UsageError("--keys: {}", mistakes.all().front().message);
  return keys;
}

editor::Trace::Print trace_printer(const Arguments& arguments, cli::Job& job) {
  if (!arguments.trace) return {};
  return [&job](std::string_view line) { job.print(line); };
}

editor::ScreenRenderer make_renderer(const Arguments& arguments, world::Display display,
                                     Files& files) {
  if (arguments.font) display.characters.clear();
  return {image::Font{files, arguments.font}, display};
}

void show(const Arguments& arguments, const editor::Editor& model, cli::Job& job) {
  const editor::Game& game = model.machine().game();
  const editor::Screen screen = arguments.whole ? model.whole_board() : model.screen();
  const auto display = [&] { return game.display(model.state().board, job.diagnostics()); };
  const std::string summary = summarize(game, model.state());
  if (!arguments.output) {
    job.print(job.output_has_color() ? colored_text(screen, display().palette)
                                     : plain_text(screen));
    job.print(summary);
  } else if (writes_text(arguments)) {
    job.files().outputs().write({*arguments.output}, plain_text(screen) + summary);
  } else {
    const editor::ScreenRenderer renderer = make_renderer(arguments, display(), job.files());
    job.files().outputs().write({*arguments.output}, renderer.png(screen));
  }
}

void play(const Arguments& arguments, const editor::Game& game,
          const std::vector<editor::Key>& keys, cli::Job& job) {
  editor::State state{game.elements()};
  if (arguments.board) {
    state.replace_board(game.board(static_cast<std::uint16_t>(*arguments.board)));
  }
  editor::Budget budget;
  editor::Trace trace{game, trace_printer(arguments, job)};
  editor::Editor model{
      {game, std::move(state), budget, arguments.trace ? &trace : nullptr, &job.diagnostics()}};
  if (arguments.new_board) model.open_new_board();
  if (arguments.given) {
    apply_given(data::parse_yaml({"--given", *arguments.given}), model, job.diagnostics());
  }
  if (job.diagnostics().has_errors()) return;
  model.press(keys, job.diagnostics());
  show(arguments, model, job);
}

void draw_gallery(const Arguments& arguments, const editor::Game& game, cli::Job& job) {
  const std::vector<editor::GalleryPicture> pictures = collect_gallery(game, job.diagnostics());
  if (job.diagnostics().has_errors()) return;
  Files& files = job.files();
  const Path folder = *arguments.output;
  const Path input = arguments.inputs.front();
  job.begin(out_dir(folder), "gallery", {&input, 1});
  const editor::ScreenRenderer renderer =
      make_renderer(arguments, game.display({}, job.diagnostics()), files);
  job.for_each(pictures.size(), [&](std::size_t index, Diagnostics& /*diagnostics*/) {
    const editor::GalleryPicture& picture = pictures[index];
    files.outputs().write({folder / picture.file, Naming::derived, {}, input},
                          renderer.png(picture.screen));
  });
  const std::string title = Path{game.document().name}.filename().string();
  files.outputs().write({folder / "index.html", Naming::derived, {}, input},
                        gallery_page(title, pictures));
  job.detail(fmt::format("drew {}", counted(pictures.size(), "picture")));
}

void run_tests(const Arguments& arguments, const editor::Game& game, cli::Job& job) {
  editor::Tally total;
  for (const std::string& path : arguments.tests) {
    job.diagnostics().attempt([&] {
      const editor::Tally tally = run_scenarios(game, job.files().read_source(path),
                                                job.diagnostics(), trace_printer(arguments, job));
      total.passed += tally.passed;
      total.failed += tally.failed;
    });
  }
  if (total.passed + total.failed == 0) return;
  job.print(fmt::format("{} passed, {} failed\n", total.passed, total.failed));
}

}  // namespace

int main(int argc, char** argv) {
  cli::Tool tool{"edrun", "Run, draw and test the editor tables of a Super ZZ Zero world"};
  const Arguments arguments = declare_arguments(tool);
  return tool.run(argc, argv, [&](cli::Job& job) {
    check_usage(arguments);
    const std::vector<editor::Key> keys = read_keys(arguments);
    const tables::LoadOptions options{.world = arguments.world,
                                      .needs_tables = !arguments.board || arguments.keys};
    auto document = tables::load(job.files(), arguments.inputs.front(), options, job.diagnostics());
    if (!document) return;
    const editor::Game game{std::move(*document)};
    if (arguments.gallery) {
      draw_gallery(arguments, game, job);
    } else if (arguments.tests.empty()) {
      play(arguments, game, keys, job);
    } else {
      run_tests(arguments, game, job);
    }
  });
}
