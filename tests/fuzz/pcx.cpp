#include "edkit/base/diagnostics.hpp"
#include "edkit/image/decode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // The input follows the signature, so that none is spent on the other formats.
  edkit::Bytes file{10, 5};
  edkit::append(file, {data, size});
  try {
    edkit::image::decode(file, {});
  } catch (const edkit::InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
