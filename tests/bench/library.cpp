// Runs a job of the front door on one thread, for library.py:
//
//   library draw|convert|check together|apart MAPS OUTPUT-FOLDER
#include <edkit/edkit.hpp>
#include <iostream>
#include <string_view>

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  const std::string_view job = argv[1];
  const edkit::Path maps = argv[3];
  const edkit::Path folder = argv[4];
  edkit::Toolkit kit{{.threads = 1}};
  const auto run = [&](const edkit::Path& input, const edkit::Target& target) {
    if (job == "draw") kit.draw(input, {}, target);
    if (job == "convert") kit.convert(input, {}, target);
    if (job == "check") kit.check(input);
  };
  if (std::string_view{argv[2]} == "together") {
    run(maps, edkit::out_dir(folder));
  } else {
    for (const auto& map : kit.find(maps))
      run(map.file(), folder / (map.name() + (job == "draw" ? ".png" : ".tmj")));
  }
  const bool is_done = kit.commit();
  std::cerr << edkit::report::render(kit.diagnostics(), {.tool = "library"});
  return is_done ? 0 : 1;
}
