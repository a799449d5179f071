#include "edkit/base/letter_case.hpp"

#include <doctest/doctest.h>

#include "edkit/base/memory_disk.hpp"

namespace edkit {

TEST_CASE("a path is spelled as on the disk, unless that is ambiguous") {
  MemoryDisk disk;
  for (const char* name : {"game/Art/Hero.png", "game/Art/a.png", "game/Art/A.png"}) {
    disk.put(name, std::string_view{"x"});
  }
  const Files files{disk};
  CaseFinder finder{files};
  CHECK(finder.respell("GAME/art/hero.PNG").string() == "game/Art/Hero.png");
  CHECK(finder.respell("art/hero.png", "game").string() == "Art/Hero.png");
  CHECK(finder.respell("art/Gone.png", "game").string() == "Art/Gone.png");
  CHECK(finder.respell("game/art/a.PNG").string() == "game/Art/a.PNG");
  CHECK(finder.is_ambiguous("game/Art/a.PNG"));
  CHECK_FALSE(finder.is_ambiguous("game/Art/hero.png"));
}

}  // namespace edkit
