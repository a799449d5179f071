#include "scenes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  edkit::MemoryDisk disk;
  edkit::fuzz::put_small_project(disk);
  disk.put("game/data/s.yaml", edkit::ByteView{data, size});
  edkit::fuzz::convert_scenes(disk, "game/data/s.yaml");
  disk.put("game/data/s.json", edkit::ByteView{data, size});
  edkit::fuzz::convert_scenes(disk, "game/data/s.json");
  return 0;
}
