#include <doctest/doctest.h>

#include <string>

#include "edkit/tiled/reader.hpp"

namespace edkit::tiled {

using namespace std::string_literals;

TEST_CASE("a map is known by its contents, even if it was cut short") {
  std::string utf16 = "\xFF\xFE";
  for (const char c : "<map tilewidth='8'/>"s) utf16 += {c, '\0'};
  for (const std::string& text : {
           "<map orientation='orthogonal'><layer"s,
           "\xEF\xBB\xBF<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM 'map.dtd'>\n<!-- <tileset> " +
               std::string(9000, '.') + " -->\n<map tilewidth='8'/>",
           utf16,
           R"({"layers": [{"name": "}]\"", "type": "tilelayer"}], "tilewidth": 8})"s,
           R"( {"compressionlevel": -1, "height": 9, "layers": [{"data": [1, 2)"s,
           "\xEF\xBB\xBF"s + R"({"tilewidth": 8, "type" : "map"})",
       }) {
    CAPTURE(text);
    CHECK(starts_a_map(text));
    CHECK(is_tiled_file(text));
  }
}

TEST_CASE("tilesets, templates and worlds are Tiled's, and are no maps") {
  for (const char* text : {
           "<?xml version='1.0'?><tileset name='a'/>",
           "<template><object/></template>",
           R"({"tiles": [{"objectgroup": {"layers": []}}], "tilewidth": 8})",
           R"({"object": {"type": "map"}, "type": "template"})",
           R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}]})",
           R"({"patterns": [{"regexp": "(.)-(.).tmx"}]})",
           R"({"maps": [], "type": "world"})",
       }) {
    CAPTURE(text);
    CHECK_FALSE(starts_a_map(text));
    CHECK(is_tiled_file(text));
  }
}

TEST_CASE("other files are not Tiled's") {
  for (const char* text : {
           "",
           "{\"",
           "text before <map tilewidth='8'/>",
           "<map name='links'><area/></map>",
           "<html><map tilewidth='8'/></html>",
           R"({"type": "map", "values": "long"})",
           R"({"format": "edkit-scene", "layers": [{"tilewidth": 8}]})",
           R"({"maps": ["a.tmx"], "note": "<map tilewidth='8'/>"})",
           R"([{"layers": [], "tilewidth": 8}])",
       }) {
    CAPTURE(text);
    CHECK_FALSE(is_tiled_file(text));
  }
}

}  // namespace edkit::tiled
