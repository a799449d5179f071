#include "edkit/superzz/world/lumps.hpp"

#include <doctest/doctest.h>

#include "edkit/superzz/world/elements.hpp"
#include "failure.hpp"

namespace edkit::world {
namespace {

/// A world whose ELEMENT lump has these records, and then `undefined` more elements.
LumpFile world_with_records(std::string_view records, int undefined) {
  Bytes lump(148);
  lump[5] = 0xB1;
  lump[128 + 5] = 7;
  append(lump, bytes_of(records));
  lump.resize(lump.size() + static_cast<std::size_t>(undefined));
  Bytes file;
  append_lump(file, "ELEMENT", lump);
  append_lump(file, "START", Bytes(300));
  return {"w.sz0", file};
}

}  // namespace

using namespace std::string_view_literals;

TEST_CASE("a lump's length has its high half first") {
  Bytes file;
  append_lump(file, "AB", Bytes(0x01'0203));
  CHECK(text_of(file).substr(0, 7) == "AB\0\x01\x00\x03\x02"sv);
  CHECK(LumpFile{"f", file}.require("AB").bytes.size() == 0x01'0203);
}

TEST_CASE("the first lump of exactly a name is found") {
  Bytes bytes;
  append_lump(bytes, "TEXT.ED", bytes_of("editor"));
  append_lump(bytes, "TEXT", bytes_of("first"));
  append_lump(bytes, "TEXT", bytes_of("second"));
  const LumpFile file{"f", bytes};
  CHECK(text_of(file.require("TEXT").bytes) == "first");
  CHECK(file.require("TEXT").location.offset == 27);
  CHECK(test::failure_of([&] { file.require("text"); }).id == "missing-lump");
}

TEST_CASE("a file that is not whole lumps is refused") {
  const auto failure = [](std::string_view text) {
    return test::failure_of([&] { return LumpFile{"f", {text.begin(), text.end()}}; });
  };
  CHECK(failure("").id == "bad-lump");
  CHECK(failure("LABEL\tDATA 1\n").id == "bad-lump");
  CHECK(failure("A\0\0\0\0\0\0\0\0\0\0"sv).id == "bad-lump");
  CHECK(failure("A\0\0\0"sv).id == "truncated");
  const Diagnostic cut = failure("A\0\0\0\0\0B\0\0\0\x05\0xy"sv);
  CHECK(cut.message == "the B lump is cut short: 2 of its 5 bytes are here");
  CHECK(cut.location.offset == 6);
}

TEST_CASE("the world beside a source has its name and its letter case") {
  CHECK(world_beside("a.b/x.asm") == "a.b/x.sz0");
  CHECK(world_beside("x.ASM") == "x.SZ0");
  CHECK_FALSE(world_beside("x.Asm"));
  CHECK_FALSE(world_beside("asm"));
}

TEST_CASE("an element has the fields that its flags announce") {
  constexpr auto records =
      "\xF4WALL\x21\x22\x03\x02\x00\x80\x01\x80\x11\x11\x22\x22"  // all, with two events
      "\x44"
      "DOOR\x09"  // attributes carry over
      "\x20"      // three undefined
      "\x03KEY"sv;
  const Elements elements = read_elements(world_with_records(records, 250));
  CHECK(elements.appearance_map[5] == 0xB1);
  CHECK(elements.animations[1].mode == 7);
  CHECK(elements.names().size() == 3);
  CHECK(elements[0].major_appearance == 0x21);
  CHECK(elements[0].minor_appearance == 0x22);
  CHECK(elements[0].attributes == 0x8000'0203);
  CHECK(elements[1].major_appearance == 0);
  CHECK(elements[1].minor_appearance == 9);
  CHECK(elements[1].attributes == 0x8000'0203);
  CHECK(elements.kind_named("key") == 5);
  CHECK(elements[5].major_appearance == 1);
  CHECK(elements[5].attributes == 0);
  CHECK_FALSE(elements.kind_named(""));
}

TEST_CASE("an ELEMENT lump that is cut short is refused, unless it is a placeholder") {
  CHECK(test::failure_of([] { read_elements(world_with_records("\x03KEY", 254)); }).id ==
        "truncated");
  CHECK(read_elements(world_with_records("\x01K", 0)).names().empty());
}

}  // namespace edkit::world
