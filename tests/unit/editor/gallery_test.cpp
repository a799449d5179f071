#include "edkit/superzz/editor/view/gallery.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "editor/fixture.hpp"
#include "failure.hpp"

namespace edkit::editor::test {
namespace {

std::vector<GalleryPicture> gallery_of(std::string_view lines) {
  Diagnostics diagnostics;
  auto pictures = collect_gallery(Fixture{lines}.game(), diagnostics);
  CHECK(diagnostics.all().empty());
  return pictures;
}

std::vector<std::string> files_of(const std::vector<GalleryPicture>& pictures) {
  std::vector<std::string> files;
  files.reserve(pictures.size());
  for (const GalleryPicture& picture : pictures) files.push_back(picture.file);
  return files;
}

bool shows(const GalleryPicture& picture, std::string_view text) {
  return plain_text(picture.screen).find(text) != std::string::npos;
}

}  // namespace

TEST_CASE("a gallery follows every route, and draws each form once") {
  const auto pictures = gallery_of(
      R"(ED1 13 / ED 1,"Menu" / ED 'A',"a",3,0 / ED 'B',"b",3,0 / ED 2 / ED1 2 / ED 0,GO,$8000 / )"
      R"(ED0 3 / ED 'H',"Three" / ED 0 / ED0 1 / ED 'C' / ED 'H',"Wall" / ED 0 / )"
      R"(GO ED 'H',"First" / ED 'E' / ED 'H',"Second" / ED 0 / )"
      R"(ED1 65 / ED 2,9,9,1,0 / ED 'H',"New" / ED 0)");
  CHECK(files_of(pictures) == std::vector<std::string>{"form-f2.png", "form-f2.2.png",
                                                       "menu-shift-f1.png", "form-shift-f1-a.png",
                                                       "form-wall.png", "form-new-board.png"});
  CHECK(pictures[1].title == "Second");
  CHECK(pictures[4].route == "Return on Wall");
}

TEST_CASE("a gallery shows what conditions, scrolling or a missing stat would hide") {
  const auto pictures =
      gallery_of(R"(ED1 1 / ED 0,3,0 / ED0 3 / ED 'H',0 / ED '/',$0030,$0020 / ED 'H',"Five" / )"
                 R"(ED '/',0,$FFFF / ED2 'N',"Speed",$1070,0,9 / ED 0 / ED0 4)" +
                 repeated(" / ED 'H',0", 30) + R"( / ED 'H',"Bottom")");
  REQUIRE(pictures.size() == 5);
  CHECK_FALSE(shows(pictures[0], "Five"));
  CHECK(shows(pictures[1], "Five"));
  CHECK(shows(pictures[2], "Speed"));
  CHECK(shows(pictures[4], "Bottom"));
}

TEST_CASE("a gallery shows an item that needs a stat, whichever route comes first") {
  constexpr std::string_view form =
      R"(ED 'H',0 / ED '/',$0030,$0020 / ED2 'N',"Speed",$1070,0,9 / ED 0)";
  for (const char* route : {
           "ED1 1 / ED 0,3,0 / ED0 3 / ",
           "ED1 1 / ED 0,GO,$8100 / GO ",
           "ED1 1 / ED 1,0 / ED 'A',0,GO,$8100 / ED 2 / GO ",
       }) {
    CHECK_MESSAGE(shows(gallery_of(std::string{route}.append(form)).back(), "Speed"),
                  std::string{route});
  }
}

TEST_CASE("a gallery reports each stop once") {
  Diagnostics diagnostics;
  collect_gallery(Fixture{R"(ED1 1 / ED 0,3,0 / ED0 3 / ED 'Z' / ED1 2 / ED 1,"Endless")"}.game(),
                  diagnostics);
  REQUIRE(diagnostics.all().size() == 2);
  CHECK(diagnostics.all()[0].location.line == 4);
  CHECK(diagnostics.all()[1].id == "endless-menu");
}

TEST_CASE("a gallery has a limit to its pictures") {
  const Fixture fixture{"ED0 3" + repeated(" / ED 'H',0,'E'", 2001)};
  Diagnostics diagnostics;
  CHECK(edkit::test::failure_of([&] { collect_gallery(fixture.game(), diagnostics); }).id ==
        "limit");
}

}  // namespace edkit::editor::test
