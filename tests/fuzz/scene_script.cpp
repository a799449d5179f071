#include <array>

#include "edkit/base/text.hpp"
#include "scenes.hpp"

/// Form feeds divide the input among the files of a project.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::array names{"game/scenes.f", "game/s.obj.f", "game/prefabs.f", "game/p.f"};
  edkit::MemoryDisk disk;
  edkit::fuzz::put_small_project(disk);
  const auto parts = edkit::split(edkit::text_of({data, size}), '\f');
  for (std::size_t i = 0; i < parts.size() && i < names.size(); ++i) disk.put(names[i], parts[i]);
  edkit::fuzz::convert_scenes(disk, "game");
  return 0;
}
