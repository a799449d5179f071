#include "scenes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  edkit::MemoryDisk disk;
  edkit::fuzz::put_small_project(disk);
  disk.put("game/scenes.f", "0 scene: s ;scene");
  disk.put("game/data/levels/s.iol", edkit::ByteView{data, size});
  edkit::fuzz::convert_scenes(disk, "game");
  return 0;
}
