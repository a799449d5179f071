#include <cstdlib>

#include "edkit/base/memory_disk.hpp"
#include "edkit/lint/diff.hpp"
#include "edkit/lint/linter.hpp"
#include "edkit/lint/review.hpp"

namespace {

using namespace edkit;

/// Checks the tables of a source again as lumps, where there must be no finding if it had none.
void check_as_lumps(Files& files, bool source_is_clean) {
  Diagnostics diagnostics;
  auto document = tables::load(files, "input", {.lenient = true}, diagnostics);
  if (!document || document->source == nullptr) return;
  const bool silences = document->source->text().find("edlint:") != std::string_view::npos;
  document->source = nullptr;
  lint::check(*document, {}, diagnostics);
  if (source_is_clean && !silences && !diagnostics.all().empty()) std::abort();
}

}  // namespace

// The input is a source or a lump file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  MemoryDisk disk;
  disk.put("input", ByteView{data, size});
  Files files{disk};
  try {
    Diagnostics diagnostics;
    const auto review =
        lint::review(files, "input", {.fixing = lint::Fixing::preview}, diagnostics);
    if (lint::unified_diff("input", review.before, review.after).empty() != (review.repairs == 0)) {
      std::abort();
    }
    check_as_lumps(files, diagnostics.all().empty());
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
