#include "edkit/base/output/outputs.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "edkit/base/files.hpp"
#include "edkit/base/memory_disk.hpp"
#include "edkit/base/output/record.hpp"
#include "edkit/base/text.hpp"
#include "failure.hpp"

namespace edkit {
namespace {

Ending test_ending(const Path& file) {
  if (file.ends_with(".png")) return Ending::picture;
  return file.ends_with(".tmx") ? Ending::source : Ending::other;
}

/// Dies after it has put a number of files in place.
class DyingDisk final : public Disk {
 public:
  DyingDisk(MemoryDisk& disk, int lives) : disk_(&disk), lives_(lives) {}

  FileKind kind(const Path& path) const override { return disk_->kind(path); }
  std::string identity(const Path& path) const override { return disk_->identity(path); }
  Path absolute(const Path& path) const override { return disk_->absolute(path); }
  std::vector<std::string> list(const Path& path) const override { return disk_->list(path); }
  std::shared_ptr<const Input> open(const Path& path) const override { return disk_->open(path); }
  bool remove(const Path& path) override { return disk_->remove(path); }
  std::unique_ptr<Draft> create(const Path& path) override {
    return std::make_unique<DyingDraft>(disk_->create(path), lives_);
  }

 private:
  class DyingDraft final : public Draft {
   public:
    DyingDraft(std::unique_ptr<Draft> draft, int& lives)
        : draft_(std::move(draft)), lives_(&lives) {}
    void write(ByteView bytes) override { draft_->write(bytes); }
    void close() override { draft_->close(); }
    bool publish(Unchanged unchanged) override {
      if ((*lives_)-- == 0) throw InputError({}, "crash", "the machine has stopped");
      return draft_->publish(unchanged);
    }

   private:
    std::unique_ptr<Draft> draft_;
    int* lives_;
  };

  MemoryDisk* disk_;
  int lives_;
};

/// A disk on which each call is a run of its own.
struct Runs {
  /// Returns the ids of the diagnostics.
  template <class Work>
  std::string run(Work work, bool force = false, int lives = -1) {
    DyingDisk dying{disk, lives};
    Files files{dying, {test_ending, force}};
    Diagnostics diagnostics;
    diagnostics.attempt([&] {
      work(files.outputs());
      files.outputs().review(diagnostics);
      stale = files.outputs().commit();
    });
    std::vector<std::string> ids;
    std::ranges::transform(diagnostics.all(), std::back_inserter(ids), &Diagnostic::id);
    return join(ids, " ");
  }

  std::string write(const Destination& target, std::string_view text, bool force = false) {
    return run([&](Outputs& outputs) { outputs.write(target, text); }, force);
  }

  /// Makes out/NAME.JOB from INPUT/NAME for each name.
  std::string build(const std::string& job, const Path& input,
                    const std::vector<std::string>& names, Batch::Stale how = Batch::Stale::prune) {
    return run([&](Outputs& outputs) {
      outputs.begin(Batch{"out", job, {input}, how});
      for (const std::string& name : names) {
        disk.put(input / name, "map");
        outputs.write({fmt::format("out/{}.{}", name, job), Naming::derived, {}, input / name},
                      input.string());
      }
    });
  }

  std::string names_in(const Path& folder) const { return join(disk.list(folder), " "); }

  MemoryDisk disk;
  std::size_t stale = 0;
};

}  // namespace

TEST_CASE("the checksum is CRC-32, and only text loses its white space") {
  CHECK(checksum_of(bytes_of("123456789")) == 0xCBF43926);
  CHECK(checksum_of(bytes_of(" 1234\r\n\t56789\n")) == 0xCBF43926);
  CHECK(checksum_of(bytes_of("{a: [1, 2,\n],\n}")) == checksum_of(bytes_of("{a: [1, 2]}")));
  CHECK(checksum_of(bytes_of("[1, 12]")) != checksum_of(bytes_of("[11, 2]")));
  CHECK(checksum_of(Bytes{32, 0}) != checksum_of(Bytes{0, 32}));
}

TEST_CASE("a checksum does not depend on the pieces") {
  CHECK(rc::check([] {
    const auto pieces = *rc::gen::container<std::vector<Bytes>>(
        rc::gen::container<Bytes>(rc::gen::weightedElement<std::uint8_t>(
            {{1, 0}, {999, ','}, {999, ']'}, {999, ' '}, {999, 'a'}})));
    RunningChecksum running;
    Bytes whole;
    for (const Bytes& piece : pieces) {
      running.add(piece);
      append(whole, piece);
    }
    RC_ASSERT(running.value() == checksum_of(whole));
  }));
}

TEST_CASE("the rule for replacing a file") {
  struct Case {
    const char* name;
    /// What an earlier run wrote, if any did, and what is in the file now.
    const char* recorded;
    const char* now;
    const char* typed;
    const char* derived;
  };
  for (const Case& each : std::vector<Case>{
           {"a.tmx", nullptr, "", "", ""},
           {"a.tmx", nullptr, "n e w\r\n", "", ""},
           {"a.tmx", nullptr, "old", "overwrite", "overwrite"},
           {"A.TMX", nullptr, "old", "overwrite", "overwrite"},
           {"a.tmx", "old", " o\nld", "", ""},
           {"a.tmx", "old", "edited", "overwrite", "overwrite"},
           {"a.png", "old", "optimised", "", ""},
           {"a.png", nullptr, "art", "", "overwrite"},
           {"a.txt", nullptr, "notes", "", "overwrite"},
           {"a.txt", "old", "edited", "", "overwrite"},
       }) {
    INFO(each.name, " ", each.now);
    for (const auto& [naming, expected] :
         {std::pair{Naming::typed, each.typed}, {Naming::derived, each.derived}}) {
      Runs runs;
      if (each.recorded != nullptr) runs.write({each.name, Naming::derived}, each.recorded);
      runs.disk.put(each.name, each.now);
      const std::string said = runs.write({each.name, naming}, "new");
      CHECK(said == std::string{expected});
      CHECK((runs.disk.get(each.name) == each.now) == !said.empty());
      CHECK(runs.write({each.name, naming}, "newer", true) ==
            std::string{said.empty() ? "" : "replaced"});
    }
  }
}

TEST_CASE_FIXTURE(Runs, "only a derived name or a source leaves a record") {
  write({"a/a.png"}, "picture");
  write({"b/b.png", Naming::derived}, "picture");
  write({"c/c.tmx"}, "map");
  CHECK(names_in("a") == "a.png");
  CHECK(names_in("b") == ".edkit b.png");
  CHECK(names_in("c") == ".edkit c.tmx");
}

TEST_CASE_FIXTURE(Runs, "a sheet is no picture to replace, and no repainted sheet is replaced") {
  const Destination sheet{.path = "s.png", .sheet = "8x8 2"};
  write(sheet, "tiles");
  CHECK(write({"s.png"}, "picture") == "overwrite");
  CHECK(write(sheet, "more tiles").empty());
  disk.put("s.png", "repainted");
  CHECK(write(sheet, "tiles") == "overwrite");
}

TEST_CASE_FIXTURE(Runs, "a derived name belongs to its input for as long as that exists") {
  build("tmx", "one", {"a"});
  CHECK(build("tmx", "two", {"a"}) == "overwrite");
  disk.remove("one/a");
  CHECK(build("tmx", "two", {"a"}).empty());
}

TEST_CASE_FIXTURE(Runs, "pruning takes only what this step made and nobody has edited") {
  build("tmx", "maps", {"edited", "kept", "old", "sub/old"});
  build("png", "maps", {"old"});
  build("tmx", "other", {"theirs"});
  disk.put("out/edited.tmx", "work");
  build("tmx", "maps", {"kept"}, Batch::Stale::count);
  CHECK(stale == 2);
  CHECK(names_in("out") == ".edkit edited.tmx kept.tmx old.png old.tmx sub theirs.tmx");
  build("tmx", "maps", {"kept"});
  CHECK(stale == 0);
  CHECK(names_in("out") == ".edkit edited.tmx kept.tmx old.png theirs.tmx");
}

TEST_CASE_FIXTURE(Runs, "no name in a record leads out of its folder") {
  for (const std::string name : {"../art.png", "/art.png", "x/../../art.png", "%2E%2E/art.png"}) {
    disk.put("art.png", "art");
    build("png", "maps", {"a", "victim"});
    std::string record = *disk.get("out/.edkit");
    disk.put("out/.edkit", record.replace(record.find("victim.png"), 10, name));
    build("png", "maps", {"a"});
    CHECK(disk.get("art.png") == "art");
  }
}

TEST_CASE_FIXTURE(Runs, "a damaged record is an error, and other line ends are no damage") {
  build("tmx", "maps", {"a"});
  const std::string record = *disk.get("out/.edkit");
  for (const std::string& damaged :
       {"<<<<<<< ours\n" + record, record + "=======\n", record.substr(0, record.find('\t') + 4)}) {
    disk.put("out/.edkit", damaged);
    CHECK(build("tmx", "maps", {"a"}) == "bad-record");
  }
  disk.put("out/.edkit", "\xEF\xBB\xBF" + join(split(trim(record), '\n'), "\r\n"));
  CHECK(write({"out/a.tmx"}, "changed").empty());
}

TEST_CASE("a record keeps any name") {
  CHECK(rc::check([] {
    const auto text =
        *rc::gen::container<std::string>(rc::gen::elementOf(std::string{"a%2 \t\n#"}));
    MemoryDisk disk;
    const Path file = "/out/sub/" + text + "x";
    Record written{"out", disk};
    written.set(written.name_of(file), {.checksum = 7});
    disk.put(written.file(), written.text());
    Record read{"out", disk};
    RC_ASSERT(read.find(read.name_of(file))->checksum == 7U);
    RC_ASSERT(read.path_of(read.lines().begin()->first) == file);
  }));
}

TEST_CASE("crashes in the midst of commits strand no file") {
  CHECK(rc::check([] {
    Runs runs;
    const auto build = [&](int version, int lives) {
      const auto work = [&](Outputs& outputs) {
        for (const char* name : {"a.tmx", "b.tmx", "c.tmx"})
          outputs.write({name, Naming::derived}, std::to_string(version));
      };
      return runs.run(work, false, lives);
    };
    for (int i = 0; i < 6; ++i)
      RC_ASSERT(build(*rc::gen::inRange(0, 4), *rc::gen::inRange(0, 6)) != "overwrite");
    RC_ASSERT(build(9, -1).empty());
    RC_ASSERT(runs.disk.get(".edkit")->find(',') == std::string::npos);
  }));
}

TEST_CASE_FIXTURE(Runs, "a companion and its owner stand or fall together") {
  const Destination script{"s.tmx"};
  const auto write_both = [&](std::string_view map) {
    return run([&](Outputs& outputs) {
      outputs.write(script.companion("m.stm"), map);
      outputs.write(script, map);
    });
  };
  CHECK(write_both("one").empty());
  CHECK(write_both("two").empty());
  disk.put("m.stm", "painted");
  CHECK(write_both("three") == "overwrite");
  CHECK(disk.get("s.tmx") == "two");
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
  Files files{disk, {.force = true}};
  Outputs& outputs = files.outputs();
  outputs.write({"./tiles.png"}, "picture");
  CHECK(test::failure_of([&] { outputs.write({"tiles.png"}, "x"); }).id == "output-clash");
  files.read("tiles.png");
  CHECK(test::failure_of([&] { outputs.commit(); }).id == "output-clash");
  CHECK(disk.get("tiles.png") == "art");
}

}  // namespace edkit
