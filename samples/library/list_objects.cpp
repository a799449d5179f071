// Lists the objects of a scene, as an example of using the library. Build it with:
//
//   c++ -std=c++20 list_objects.cpp $(pkg-config --cflags --libs edkit)
#include <fmt/core.h>

#include <cstdio>
#include <edkit/base/system_disk.hpp>
#include <edkit/report/report.hpp>
#include <edkit/scene/reader.hpp>

namespace {

void list_objects(const edkit::Path& path, edkit::Diagnostics& diagnostics) {
  edkit::SystemDisk disk;
  edkit::Files files{disk};
  edkit::image::ImageCache images{files};
  edkit::scene::Reader reader{images, {}};

  const edkit::scene::Scene scene = reader.read(path, std::nullopt, diagnostics);
  if (diagnostics.has_errors()) return;
  for (const edkit::scene::Object& object : scene.objects) {
    const auto [x, y] = object.position;
    std::puts(fmt::format("{} at {}, {}", object.prefab, x.decimal(), y.decimal()).c_str());
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: list_objects SCENE\n", stderr);
    return 2;
  }
  edkit::Diagnostics diagnostics;
  try {
    list_objects(argv[1], diagnostics);
  } catch (const edkit::Failure& failure) {
    diagnostics.add(failure.diagnostic());
  }
  std::fputs(edkit::report::render(diagnostics, {.tool = "list_objects"}).c_str(), stderr);
  return diagnostics.has_errors() ? 1 : 0;
}
