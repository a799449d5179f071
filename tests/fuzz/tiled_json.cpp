#include "tiled.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  edkit::fuzz::read_tiled(edkit::text_of({data, size}), '{');
  return 0;
}
