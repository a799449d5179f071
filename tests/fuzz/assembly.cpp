#include <cstdlib>

#include "edkit/assembler/output.hpp"

namespace {

using namespace edkit;

std::optional<Bytes> lumps_of(const Source& source, assembler::Record record) {
  const assembler::Options options{.editor = true, .record = record, .list_names = true};
  Diagnostics diagnostics;
  const auto assembly = assembler::assemble(source, options, diagnostics);
  return assembly ? std::optional{assembler::lumps_of(*assembly, options)} : std::nullopt;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Source source{"fuzz.asm", {data, data + size}};
  try {
    // Recording makes the second pass read every line, which must change nothing.
    if (lumps_of(source, assembler::Record::nothing) !=
        lumps_of(source, assembler::Record::all_lines)) {
      std::abort();
    }
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
