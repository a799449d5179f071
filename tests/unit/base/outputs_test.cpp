#include "edkit/base/output/outputs.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "edkit/base/files.hpp"
#include "edkit/base/memory_disk.hpp"
#include "edkit/base/text.hpp"
#include "failure.hpp"

namespace edkit {
namespace {

constexpr std::string_view png_start = "\x89PNG\r\n\x1A\n";

/// A disk on which each call is a run of its own.
struct Runs {
  /// Returns the ids of the diagnostics.
  template <class Work>
  std::string run(Work work, bool force = false) {
    Files files{disk};
    if (force) files.outputs().force();
    Diagnostics diagnostics;
    work(files.outputs());
    files.outputs().review(diagnostics);
    files.outputs().commit();
    std::vector<std::string> ids;
    std::ranges::transform(diagnostics.all(), std::back_inserter(ids), &Diagnostic::id);
    return join(ids, " ");
  }

  std::string write(const Destination& target, std::string_view text, Seal seal,
                    bool force = false) {
    return run([&](Outputs& outputs) { outputs.write(target, text, seal); }, force);
  }

  MemoryDisk disk;
};

}  // namespace

TEST_CASE("the checksum is CRC-32, and only text loses its CRs") {
  CHECK(checksum_of(bytes_of("123456789")) == 0xCBF43926);
  CHECK(checksum_of(bytes_of("a\r\nb")) == checksum_of(bytes_of("a\nb")));
  CHECK(checksum_of(Bytes{13, 0}) != checksum_of(Bytes{0, 13}));
}

TEST_CASE_FIXTURE(Runs, "the rule for replacing a file") {
  struct Case {
    const char* name;
    std::string_view old;
    const char* typed;
    const char* derived;
  };
  for (const auto& [name, old, typed, derived] : std::vector<Case>{
           {"a.json", "", "", ""},
           {"a.json", "new\n", "", ""},
           {"a.json", R"({"music": "sea.ogg"})", "", "overwrite"},
           {"a.png", png_start, "", "overwrite"},
           {"a.json", R"({"tilewidth": 8})", "overwrite", "overwrite"},
           {"a.json", R"({"maps": [{"fileName": "a.tmx"}]})", "overwrite", "overwrite"},
           {"a.xml", "\xEF\xBB\xBF<?xml?><tileset/>", "overwrite", "overwrite"},
           {"a.bin", "STMP", "overwrite", "overwrite"},
           {"a.bin", {"START\0\0\0\0\0", 10}, "overwrite", "overwrite"},
           {"a.bin", {"MEMORY\0\0\0\0\0", 11}, "", ""},
           {"a.yaml", "rules: {}", "overwrite", "overwrite"},
           {"A.TMX", "anything", "overwrite", "overwrite"},
       }) {
    INFO(name, " ", old);
    for (const auto& [naming, expected] :
         {std::pair{Naming::typed, typed}, {Naming::derived, derived}}) {
      disk.put(name, old);
      const std::string said = write({name, naming}, "new\n", Seal::json);
      CHECK(said == std::string{expected});
      CHECK((disk.get(name) == old) == !said.empty());
      CHECK(write({name, naming}, "newer\n", Seal::json, true) ==
            std::string{said.empty() ? "" : "replaced"});
    }
  }
}

TEST_CASE("an output is ours until any byte of it changes") {
  CHECK(rc::check([] {
    const Seal seal = *rc::gen::element(Seal::png, Seal::json, Seal::xml, Seal::yaml, Seal::forth,
                                        Seal::assembly, Seal::beside);
    const auto body = *rc::gen::container<std::string>(40, rc::gen::inRange('a', 'z'));
    const std::string text = (seal == Seal::png ? std::string{png_start} : "") + body + '\n';
    const Destination target{"out", Naming::derived};
    Runs runs;
    runs.run([&](Outputs& outputs) {
      if (seal != Seal::png) return outputs.write(target, text, seal);
      const auto output = outputs.create(target, seal);
      for (std::string_view rest = text; !rest.empty();) {
        const std::string_view piece = rest.substr(0, *rc::gen::inRange<std::size_t>(1, 30));
        output->write(bytes_of(piece));
        rest.remove_prefix(piece.size());
      }
      output->close();
    });
    const std::string written = *runs.disk.get("out");

    std::string edited = written;
    ++edited[*rc::gen::inRange<std::size_t>(0, body.size())];
    for (const std::string& other : {edited, written + "more\n"}) {
      runs.disk.put("out", other);
      RC_ASSERT(runs.write(target, text + "other\n", seal) == "overwrite");
    }
    runs.disk.put("out", seal == Seal::png ? written : join(split(written, '\n'), "\r\n"));
    RC_ASSERT(runs.write(target, text + "other\n", seal).empty());
  }));
}

TEST_CASE_FIXTURE(Runs,
                  "a companion is ours by its owner's seal, and they stand or fall together") {
  const Destination script{"s.scn.f"};
  const auto write_both = [&](std::string_view map) {
    return run([&](Outputs& outputs) {
      outputs.write(script.companion("m.stm"), map);
      outputs.write(script, fmt::format("{}\n", map), Seal::forth);
    });
  };
  CHECK(write_both("one").empty());
  CHECK(write_both("two").empty());
  disk.put("m.stm", "painted");
  CHECK(write_both("three") == "overwrite");
  CHECK(disk.get("s.scn.f")->starts_with("two\n"));
}

TEST_CASE("outputs appear only when they are closed and committed") {
  MemoryDisk disk;
  Files files{disk};
  files.outputs().write({"done.json"}, "{}");
  files.outputs().create({"unfinished.png"})->write(bytes_of("PNG"));
  CHECK_FALSE(disk.get("done.json"));
  files.outputs().commit();
  CHECK(disk.get("done.json") == "{}");
  CHECK_FALSE(disk.get("unfinished.png"));
}

TEST_CASE("even by force, an output replaces no input or other output") {
  MemoryDisk disk;
  disk.put("tiles.png", "art");
  Files files{disk};
  Outputs& outputs = files.outputs();
  outputs.force();
  outputs.write({"./tiles.png"}, "picture");
  CHECK(test::failure_of([&] { outputs.write({"tiles.png"}, "x"); }).id == "output-clash");
  files.read("tiles.png");
  CHECK(test::failure_of([&] { outputs.commit(); }).id == "output-clash");
  CHECK(disk.get("tiles.png") == "art");
}

}  // namespace edkit
