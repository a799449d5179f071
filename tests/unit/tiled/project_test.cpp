#include "edkit/tiled/project.hpp"

#include <doctest/doctest.h>

#include "folder.hpp"

namespace edkit::tiled::test {
namespace {

constexpr std::string_view door_project = R"({"folders": ["maps"], "propertyTypes": [
  {"type": "class", "name": "Door", "color": "#ff102030", "useAs": ["object", "property"],
   "members": [
    {"name": "to", "type": "file", "value": "hall.tmx"},
    {"name": "speed", "type": "float", "value": 1},
    {"name": "side", "type": "string", "propertyType": "Side", "value": "left"},
    {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"key": 7}}]},
  {"type": "class", "name": "Lock", "members": [{"name": "key", "type": "object", "value": 0}]},
  {"type": "enum", "name": "Side", "storageType": "string", "values": ["left", "right"]}]})";

std::string map_with_door(std::string_view members) {
  return fmt::format(R"({{"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
    "properties": [{{"name": "d", "type": "class", "propertytype": "Door", "value": {{{}}}}}]}})",
                     members);
}

}  // namespace

TEST_CASE("a project has its classes, their typed defaults, and its enums") {
  Folder folder;
  folder.disk.put("game.tiled-project", door_project);
  const Document map = folder.read(tmx(""));
  REQUIRE(map.project);
  const ClassType& door = *map.project->find_class("Door");
  CHECK(door.color == image::Rgba{0x10, 0x20, 0x30, 0xFF});
  CHECK(door.serves("object"));
  CHECK(!door.serves("map"));
  CHECK(map.project->find_class("Lock")->serves("property"));
  CHECK(find_property(door.members, "to")->value == "hall.tmx");
  CHECK(find_property(door.members, "lock")->members.at(0).type == "object");
  CHECK(map.project->find_enum("Side")->values == std::vector<std::string>{"left", "right"});
}

TEST_CASE("members in JSON get the project's types, where their values allow") {
  Folder folder;
  folder.disk.put("game.tiled-project", door_project);
  const Document map = folder.read(
      map_with_door(R"("to": "a.tmx", "speed": 2, "side": "right", "lock": {"key": 3}, "x": "")"));
  const Properties& members = map.properties.at(0).members;
  CHECK(members.at(0).type == "file");
  CHECK(members.at(1).type == "float");
  CHECK(members.at(2).element->get("propertytype") == "Side");
  CHECK(members.at(3).members.at(0).type == "object");
  CHECK(members.at(4).type == "string");

  Folder other;
  other.disk.put("game.tiled-project", door_project);
  CHECK(other.read(map_with_door(R"("to": 5)")).properties.at(0).members.at(0).type == "int");
}

TEST_CASE("the nearest project counts, and of several the one whose folders hold the map") {
  Folder folder;
  folder.disk.put("a.tiled-project", R"({"folders": ["art"]})");
  folder.disk.put("b.tiled-project", R"({"folders": ["maps"]})");
  folder.disk.put("maps/cave/c.tiled-project", "{}");
  ProjectFinder finder{folder.files};
  const auto nearest = [&](const char* map) { return finder.nearest(map, folder.diagnostics); };
  CHECK(nearest("maps/m.tmx")->file == Path{"b.tiled-project"});
  CHECK(nearest("maps/cave/deep/m.tmx")->file == Path{"maps/cave/c.tiled-project"});
  CHECK(nearest("maps/m.tmx") == nearest("maps/town/m.tmx"));
}

TEST_CASE("a member that would make a class contain itself is dropped") {
  Folder folder;
  folder.disk.put("p.tiled-project", R"({"propertyTypes": [
    {"type": "class", "name": "A", "members": [{"name": "b", "type": "class", "propertyType": "B"}]},
    {"type": "class", "name": "B", "members": [{"name": "a", "type": "class", "propertyType": "A"}]}
  ]})");
  const ProjectSettings project = read_project(folder.files, "p.tiled-project", folder.diagnostics);
  CHECK(project.find_class("A")->members.size() + project.find_class("B")->members.size() == 1);
}

TEST_CASE("a project that cannot be read is a warning") {
  Folder folder;
  folder.disk.put("game.tiled-project", "{\"folders\": 3}");
  CHECK(!folder.read(tmx("")).project);
  CHECK(folder.faults() == std::vector<std::string>{"1:13 tiled-project"});
  CHECK(!folder.diagnostics.has_errors());
}

}  // namespace edkit::tiled::test
