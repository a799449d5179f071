// Compiles the scenes of a VFXLand project, and packs its Tiled maps. Build it with:
//
//   c++ -std=c++20 convert_scenes.cpp $(pkg-config --cflags --libs edkit)
#include <edkit/edkit.hpp>
#include <iostream>

int main() {
  edkit::Toolkit kit{{.prune = true}};
  kit.convert("prefabs.f", {.embed = true}, edkit::out_dir("out/scenes"));
  kit.convert("maps", {.pack = true}, edkit::out_dir("out/web"));
  const bool is_done = kit.commit();
  std::cerr << edkit::report::render(kit.diagnostics(), {.tool = "convert_scenes"});
  return is_done ? 0 : 1;
}
