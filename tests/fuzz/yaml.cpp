#include "edkit/base/yaml.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const edkit::Source source{"fuzz.yaml", {data, data + size}};
  try {
    edkit::parse_yaml(source);
  } catch (const edkit::InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
