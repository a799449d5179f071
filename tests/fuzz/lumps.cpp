#include <cstdlib>
#include <set>

#include "edkit/tables/disassembly.hpp"
#include "edkit/world/image.hpp"

namespace {

using namespace edkit;

/// Whether an assembler could have written the image: it stores each string once, and cannot be
/// made to write a last run that holds only the zero at $FFFF.
bool has_source(const world::Image& image) {
  std::set<std::string_view> strings;
  for (std::size_t number = 0; number < image.strings.size(); ++number) {
    if (!strings.insert(image.strings[number]).second) return false;
  }
  return image.end < world::memory_cells || image.cells.back() != 0;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const world::LumpFile file{"fuzz.sz0", {data, data + size}};
    const world::Elements elements = file.find("ELEMENT") ? read_elements(file) : world::Elements{};
    Diagnostics diagnostics;
    tables::disassemble(file, &elements, diagnostics);
    // The only finding is that the source does not give these lumps back.
    if (!diagnostics.all().empty() && has_source(read_editor_image(file))) std::abort();
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
