// Draws every map of a folder at twice its size. Build it with:
//
//   c++ -std=c++20 draw_maps.cpp $(pkg-config --cflags --libs edkit)
#include <edkit/edkit.hpp>
#include <iostream>

int main() {
  edkit::Toolkit kit;
  for (const auto& map : kit.find("maps"))
    kit.draw(map, {.scale = 2}, "out/" + map.name() + ".png");
  const bool is_done = kit.commit();
  std::cerr << edkit::report::render(kit.diagnostics(), {.tool = "draw_maps"});
  return is_done ? 0 : 1;
}
