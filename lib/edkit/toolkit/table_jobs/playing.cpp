#include "edkit/base/text.hpp"
#include "edkit/data/yaml.hpp"
#include "edkit/edkit.hpp"
#include "edkit/superzz/editor/scenario/scenario.hpp"
#include "edkit/superzz/editor/view/gallery.hpp"
#include "edkit/superzz/editor/view/named_fields.hpp"

namespace edkit {
namespace {

/// Runs `work` on the game of an input, unless the input has an error.
void with_game(Run& run, const Path& input, const tables::LoadOptions& options,
               const std::function<void(const editor::Game&)>& work) {
  run.attempt([&] {
    run.files().outputs().begin(std::nullopt);
    if (auto document = tables::load(run.files(), input, options, run.diagnostics()))
      work(editor::Game{std::move(*document)});
  });
}

editor::ScreenRenderer make_renderer(const EditorOptions& options, world::Display display,
                                     Files& files) {
  if (options.font) display.characters.clear();
  return {image::Font{files, options.font}, display};
}

void check_font(const EditorOptions& options, bool draws) {
  if (options.font && !draws) {
    throw UsageError(
        "--font is for pictures, and text has no font; add -o FILE.png, or leave it out");
  }
}

std::vector<editor::Key> read_keys(std::string_view text) {
  Diagnostics mistakes;
  auto keys = editor::parse_keys(text, {}, mistakes);
  if (mistakes.has_errors()) throw UsageError("--keys: {}", mistakes.all().front().message);
  return keys;
}

/// Writes the editor's screen to the output, or else returns the screen as text.
std::string show(const editor::Editor& model, const PlayOptions& options,
                 const EditorOptions& shared, Run& run) {
  const editor::Game& game = model.machine().game();
  const editor::Screen screen =
      options.whole ? model.draw_board(model.state().board.tiles.bounds()) : model.screen();
  const auto display = [&] { return game.display(model.state().board, run.diagnostics()); };
  const std::string summary = summarize(game, model.state());
  if (!options.output)
    return (options.color ? colored_text(screen, display().palette) : plain_text(screen)) + summary;
  Outputs& outputs = run.files().outputs();
  if (options.output->ends_with(".txt")) {
    outputs.write({*options.output}, plain_text(screen) + summary);
  } else {
    outputs.write({*options.output}, make_renderer(shared, display(), run.files()).png(screen));
  }
  return {};
}

}  // namespace

std::string Toolkit::play(const Path& input, const PlayOptions& options,
                          const EditorOptions& editor) {
  const bool draws = options.output && !options.output->ends_with(".txt");
  check_font(editor, draws);
  if (draws && !options.output->extension().empty() && !options.output->ends_with(".png")) {
    throw UsageError("the output's name must end in .png or .txt, unlike '{}'",
                     options.output->string());
  }
  const std::vector<editor::Key> keys = read_keys(options.keys.value_or(""));
  const tables::LoadOptions loading{.world = editor.world,
                                    .needs_tables = !options.board || options.keys};
  std::string text;
  with_game(*this, input, loading, [&](const editor::Game& game) {
    editor::State state{game.elements()};
    if (options.board) state.replace_board(game.board(*options.board));
    editor::Budget budget;
    editor::Editor model{{game, std::move(state), budget, editor.trace, &diagnostics()}};
    if (options.new_board) model.open_new_board();
    if (options.given)
      apply_given(data::parse_yaml({"--given", *options.given}), model, diagnostics());
    if (diagnostics().has_errors()) return;
    for (const editor::Key& key : keys) model.press(key, diagnostics());
    text = show(model, options, editor, *this);
  });
  return text;
}

bool Toolkit::gallery(const Path& input, const Path& folder, const EditorOptions& editor) {
  with_game(*this, input, {editor.world}, [&](const editor::Game& game) {
    const std::vector<editor::GalleryPicture> pictures = collect_gallery(game, diagnostics());
    if (diagnostics().has_errors()) return;
    begin(out_dir(folder), "gallery", {&input, 1});
    const auto renderer = make_renderer(editor, game.display({}, diagnostics()), files());
    for_each(pictures.size(), [&](std::size_t index, Diagnostics& /*found*/) {
      files().outputs().write({folder / pictures[index].file, Naming::derived, {}, input},
                              renderer.png(pictures[index].screen));
    });
    const std::string title = Path{game.document().name}.filename().string();
    files().outputs().write({folder / "index.html", Naming::derived, {}, input},
                            gallery_page(title, pictures));
    detail(fmt::format("drew {}", counted(pictures.size(), "picture")));
  });
  return !fails(diagnostics());
}

TestResult Toolkit::test(const Path& input, const Inputs& scenarios, const EditorOptions& editor) {
  check_font(editor, false);
  TestResult total;
  with_game(*this, input, {editor.world}, [&](const editor::Game& game) {
    for (const Path& file : scenarios) {
      diagnostics().attempt([&] {
        const editor::Tally tally =
            run_scenarios(game, files().read_source(file), diagnostics(), editor.trace);
        total.passed += tally.passed;
        total.failed += tally.failed;
      });
    }
  });
  return total;
}

}  // namespace edkit
