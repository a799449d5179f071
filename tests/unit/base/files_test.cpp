#include "edkit/base/files.hpp"

#include <doctest/doctest.h>

#include "edkit/base/memory_disk.hpp"
#include "edkit/base/output/outputs.hpp"
#include "failure.hpp"

namespace edkit {

using test::failure_of;

TEST_CASE("a file that cannot be used is refused with its cause") {
  MemoryDisk disk;
  disk.put("wide.asm", "\xFF\xFE;");
  disk.put("art/big.png", "version https://git-lfs.github.com/spec/v1\n");
  Files files{disk};
  CHECK(failure_of([&] { files.read_source("wide.asm"); }).id == "text-encoding");
  CHECK(failure_of([&] { files.read("art/big.png"); }).id == "lfs-pointer");
  CHECK(failure_of([&] { files.read("art"); }).message == "'art' is a directory, not a file");

  const Diagnostic missing = failure_of([&] { files.read("no.png", Location::in_file("a.tmx")); });
  CHECK(missing.id == "missing-file");
  CHECK(missing.location.file == "a.tmx");
}

TEST_CASE("a folder is listed once, until another run may have changed it") {
  using Names = std::vector<std::string>;
  MemoryDisk disk;
  disk.put("maps/b", "");
  Files files{disk};
  CHECK(files.list("maps") == Names{"b"});
  disk.put("maps/a", "");
  CHECK(files.list("maps") == Names{"b"});
  files.lock("maps");
  CHECK(files.list("maps") == Names{"a", "b"});
  disk.put("maps/c", "");
  files.forget();
  CHECK(files.list("maps") == Names{"a", "b", "c"});
}

TEST_CASE("a source is read once") {
  MemoryDisk disk;
  disk.put("data/a.f", "text");
  Files files{disk};
  const Source& first = files.read_source("data/a.f");
  CHECK(&first == &files.read_source("data/../data/a.f"));
  CHECK(files.inputs() == std::vector<Path>{"data/a.f"});
}

TEST_CASE("a file that was missing is found once it is there") {
  MemoryDisk disk;
  const Files files{disk};
  CHECK(files.kind("a.png") == FileKind::missing);
  disk.put("a.png", "pixels");
  CHECK(files.kind("a.png") == FileKind::file);
  CHECK(files.identity("a.png") == files.identity("art/../a.png"));
}

TEST_CASE("a depfile escapes names for Make and Ninja") {
  Diagnostics diagnostics;
  const std::vector<Path> target{"out.png"};
  CHECK(depfile_text(target, std::vector<Path>{"a b#$:.stm"}, diagnostics) ==
        "out.png: \\\n  a\\ b\\#$$\\:.stm\na\\ b\\#$$\\:.stm:\n");
  CHECK(diagnostics.all().empty());

  depfile_text(target, std::vector<Path>{"a=b", "a>b"}, diagnostics);
  CHECK(diagnostics.all().size() == 2);
  CHECK(failure_of([&] { depfile_text(target, std::vector<Path>{"a\n\trm"}, diagnostics); }).id ==
        "depfile-name");
}

}  // namespace edkit
