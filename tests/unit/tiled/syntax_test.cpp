#include "edkit/tiled/syntax/syntax.hpp"

#include <doctest/doctest.h>

#include "edkit/base/memory_disk.hpp"
#include "edkit/tiled/paths.hpp"

namespace edkit::tiled {
namespace {

/// Losses are added to `losses`, and fail the test if there is none.
std::string converted(const std::string& text, Syntax syntax,
                      std::vector<std::string>* losses = nullptr) {
  const Source source{"map", text};
  return write(parse(source), syntax, [&](Span /*at*/, const std::string& message) {
    REQUIRE_MESSAGE(losses != nullptr, message);
    losses->push_back(message);
  });
}

/// Every kind of element, in the order and the layout that the writer gives them.
constexpr const char* every_element = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="hexagonal" class="world" width="2" height="2" infinite="0">
 <editorsettings>
  <export target="out.lua" format="lua" />
 </editorsettings>
 <properties>
  <property name="motto" value="a &lt;b> &amp; &quot;c&quot;&#10;é" />
  <property name="speed" type="float" value="2" />
  <property name="boss" type="class" propertytype="Enemy">
   <properties>
    <property name="hp" type="int" value="3" />
    <property name="skin" type="color" value="#ff102030" />
    <property name="aim" type="class" propertytype="Vec">
     <properties>
      <property name="x" type="float" value="1" />
     </properties>
    </property>
   </properties>
  </property>
  <property name="loot" type="list">
   <item type="bool" value="true" />
   <item type="list">
    <item value="key" />
   </item>
  </property>
 </properties>
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" margin="1">
  <tileoffset x="1" y="-2" />
  <transformations hflip="1" rotate="0" />
  <image source="t.png" width="32" height="16" trans="ff00ff" />
  <terraintypes>
   <terrain name="sand" tile="-1" />
  </terraintypes>
  <tile id="1" type="wall" terrain="0,,0," probability="0.5">
   <objectgroup id="2" draworder="index">
    <object id="1" x="0.25" y="0">
     <polygon points="0,0 1.5,2" />
    </object>
   </objectgroup>
   <animation>
    <frame tileid="0" duration="100" />
   </animation>
  </tile>
  <wangsets>
   <wangset name="w" type="corner" tile="-1">
    <wangcolor name="grass" color="#00ff00" tile="-1" probability="1" />
    <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   </wangset>
  </wangsets>
 </tileset>
 <tileset firstgid="9" source="s.tsx" />
 <group id="1" name="g" opacity="0.5" visible="0" locked="1">
  <layer id="2" width="2" height="2" mode="add" editorhint="kept">
   <data encoding="csv">
1,2,
0,2147483649
</data>
  </layer>
  <imagelayer id="3" repeatx="1">
   <image source="sky.png" />
  </imagelayer>
 </group>
 <objectgroup id="4" color="#123456">
  <object id="1" template="a.tx" x="1" y="2" rotation="0" visible="1" />
  <object id="2" name="sign" x="0" y="0" width="9" height="9">
   <text wrap="1" halign="center">Keep
out</text>
  </object>
  <object id="3" x="0" y="0">
   <point />
  </object>
 </objectgroup>
</map>
)";

}  // namespace

TEST_CASE("TMX comes back from JSON as it was") {
  CHECK(converted(every_element, Syntax::tmx) == every_element);
  CHECK(converted(converted(every_element, Syntax::json), Syntax::tmx) == every_element);
}

TEST_CASE("a text of nothing but spaces is kept") {
  const std::string map = "<map><objectgroup> </objectgroup><text>  </text></map>";
  CHECK(converted(map, Syntax::tmx).ends_with("<objectgroup />\n <text>  </text>\n</map>\n"));
}

TEST_CASE("JSON has the types and the defaults that its readers count on") {
  CHECK(converted(R"(<map infinite="1"><layer opacity=".5"><data encoding="base64">
                     <chunk x="-1" y="0" width="1" height="1"> AQAAAA== </chunk></data></layer></map>)",
                  Syntax::json) == R"({
  "type": "map",
  "infinite": true,
  "compressionlevel": -1,
  "layers": [
    {
      "type": "tilelayer",
      "opacity": 0.5,
      "name": "",
      "x": 0,
      "y": 0,
      "visible": true,
      "encoding": "base64",
      "startx": -16,
      "starty": 0,
      "width": 16,
      "height": 16,
      "chunks": [
        {
          "x": -1,
          "y": 0,
          "width": 1,
          "height": 1,
          "data": "AQAAAA=="
        }
      ]
    }
  ],
  "tilesets": []
}
)");
}

TEST_CASE("the JSON of Tiled before 1.2 is read") {
  CHECK(converted(R"({"tilewidth": 8, "tiles": {"3": {"image": "a.png"}},
                      "tileproperties": {"3": {"f": "a.txt"}, "4": {"n": 1}},
                      "tilepropertytypes": {"3": {"f": "file"}}})",
                  Syntax::tmx) == R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset tilewidth="8">
 <tile id="3">
  <image source="a.png" />
  <properties>
   <property name="f" type="file" value="a.txt" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="n" type="int" value="1" />
  </properties>
 </tile>
</tileset>
)");
}

TEST_CASE("what only one syntax can hold stays in that, and is a loss in the other") {
  const std::string json =
      R"({"type": "map", "mine": {"a": [1]}, "two words": 1, "bell": "\u0007"})";
  const std::string tmx =
      "<map><mine/><imagelayer><image><data>AA==</data></image></imagelayer></map>";
  CHECK(converted(json, Syntax::json).find(R"("mine": {"a": [1]})") != std::string::npos);
  CHECK(converted(tmx, Syntax::tmx).find("<data>AA==</data>") != std::string::npos);

  std::vector<std::string> losses;
  converted(json, Syntax::tmx, &losses);
  CHECK(losses.size() == 3);
  converted(tmx, Syntax::json, &losses);
  CHECK(losses.size() == 5);
}

TEST_CASE("relative paths follow a map to its new place") {
  MemoryDisk disk;
  const Files files{disk};
  const Source source{"map", R"(<map><tileset source="..\art\t.tsx"/><object template="/abs/a.tx"/>
    <property type="file" value="song.ogg"/><property type="file" value="https://a.example/b"/>
    <property value="plain.txt"/></map>)"};
  Element root = parse(source);
  rebase(root, "game/maps/a.tmx", "out/a.tmj", files);
  CHECK(root.children[0].get("source") == "../game/art/t.tsx");
  CHECK(root.children[1].get("template") == "/abs/a.tx");
  CHECK(root.children[2].get("value") == "../game/maps/song.ogg");
  CHECK(root.children[3].get("value") == "https://a.example/b");
  CHECK(root.children[4].get("value") == "plain.txt");
}

}  // namespace edkit::tiled
