#include "edkit/superzz/world/image.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "failure.hpp"

namespace edkit::world {
namespace {

LumpFile editor_lumps_of(const Image& image) {
  Bytes file;
  append_editor_lumps(file, image);
  return {"f", file};
}

Bytes runs_of(const std::vector<Cell>& roots) {
  Image image;
  std::ranges::copy(roots, image.cells.begin() + element_roots);
  image.end = element_roots + roots.size();
  const LumpFile file = editor_lumps_of(image);
  const ByteView runs = file.require("MEMORY.ED").bytes;
  return {runs.begin(), runs.end()};
}

std::string refusal_of(const Bytes& runs, std::string_view text = "") {
  Bytes file;
  append_lump(file, "MEMORY.ED", runs);
  append_lump(file, "TEXT.ED", bytes_of(text));
  return test::failure_of([&] { read_editor_image({"f", file}); }).id;
}

}  // namespace

TEST_CASE("a run takes in one narrower cell, but not two") {
  CHECK(runs_of({1, 0, 2, 0, 0, 3}) == Bytes{0x42, 1, 0, 2, 0x01, 0x40, 3});
  CHECK(runs_of({0x100, 2, 0x300, 4, 5}) == Bytes{0x82, 0, 1, 2, 0, 0, 3, 0x41, 4, 5});
  CHECK(runs_of({0x100, 0, 0x300}) == Bytes{0x80, 0, 1, 0x00, 0x80, 0, 3});
  CHECK(runs_of({0}) == Bytes{0x3F});
}

TEST_CASE("editor lumps that the engine would not load are refused") {
  CHECK(refusal_of({0xC0}) == "bad-lump");
  CHECK(refusal_of({0x81, 1, 2, 3}) == "truncated");
  CHECK(refusal_of(Bytes(1020, 0x3F)).empty());
  CHECK(refusal_of(Bytes(1021, 0x3F)) == "bad-lump");
  CHECK(refusal_of({}, "no end") == "truncated");
}

TEST_CASE("an editor image survives its lumps") {
  CHECK(rc::check([] {
    const auto cell = rc::gen::element<Cell>(0, 0, 1, 0xFF, 0x100, 0xFFFF);
    const auto cells = *rc::gen::container<std::vector<Cell>>(cell);
    const auto last_start = static_cast<std::ptrdiff_t>(memory_cells - cells.size());
    Image image;
    std::ranges::copy(
        cells, image.cells.begin() + *rc::gen::element<std::ptrdiff_t>(0x100, 0x270, last_start));
    image.end = std::max<std::size_t>(editor_code, image.used_end());
    for (std::string text : *rc::gen::arbitrary<std::vector<std::string>>()) {
      std::erase(text, '\0');
      image.strings.add(text);
    }
    const Image read = read_editor_image(editor_lumps_of(image));
    const bool same = read.cells == image.cells &&
                      read.strings.packed() == image.strings.packed() &&
                      read.strings.size() == image.strings.size();
    RC_ASSERT(same);
    RC_ASSERT(read.end == image.end);
  }));
}

}  // namespace edkit::world
