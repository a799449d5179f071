#include "edkit/ldtk/project.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"

namespace edkit::ldtk {
namespace {

data::Node parse_project(const Source& source) {
  data::Node root = parse(source);
  const Value version = root.kind == data::Node::Kind::map ? Value{root}["jsonVersion"] : Value{};
  if (!version) {
    throw InputError(Location::in_file(source.name()), "ldtk-syntax",
                     "this is not an LDtk project: it has no 'jsonVersion'");
  }
  const auto parts = split(version.text(), '.');
  if (parse_integer(parts[0]).value_or(0) == 0 &&
      (parts.size() < 2 || parse_integer(parts[1]).value_or(0) < 8)) {
    throw InputError(version.at(), "ldtk-version",
                     "version {} is older than 0.8; save the project with a newer LDtk",
                     version.text());
  }
  return root;
}

/// `holder` is a world, or a project that lists no worlds.
World read_world(Value holder, std::string_view name) {
  constexpr int linear_gap = 48;
  const std::string_view layout = holder["worldLayout"].text();
  World world{std::string{name}};
  if (!name.empty()) tiled::add_property(world.settings, "ldtk:name", "string", name);
  if (const Value iid = holder["dummyWorldIid"] ? holder["dummyWorldIid"] : holder["iid"])
    tiled::add_property(world.settings, iid_property, "string", iid.text());
  image::Point next;
  for (const Value value : holder["levels"].items()) {
    Level level{.name = std::string{value["identifier"].text()},
                .position = next,
                .size = {value["pxWid"].in_range(1), value["pxHei"].in_range(1)},
                .depth = value["worldDepth"].integer(0),
                .value = value};
    if (level.name.empty()) value["identifier"].refuse("a name");
    if (layout == "LinearHorizontal") {
      next.x += level.size.width + linear_gap;
    } else if (layout == "LinearVertical") {
      next.y += level.size.height + linear_gap;
    } else {
      level.position = {value["worldX"].integer(0), value["worldY"].integer(0)};
    }
    check_limit(std::max(next.x, next.y), limits::tiled_extent, value.at(),
                "the world reaches past the limit of {} pixels");
    world.levels.push_back(std::move(level));
  }
  return world;
}

void check_area(const std::vector<World>& worlds) {
  std::uint64_t cells = 0;
  for (const World& world : worlds) {
    for (const Level& level : world.levels) {
      std::uint64_t side = limits::tiled_coordinate;
      // A bad layer is reported when its level is read.
      Diagnostics{}.attempt([&] {
        for (const Value layer : level.value["layerInstances"].items())
          side = std::min(side, static_cast<std::uint64_t>(layer["__gridSize"].in_range(1)));
      });
      cells += level.size.area() / (side * side);
      check_limit(cells, limits::level_cells, level.value.at(),
                  "the levels pass the limit of {} cells here");
    }
  }
}

/// Each world may have its own "Level_0".
void name_apart(std::vector<World>& worlds) {
  std::map<std::string, int> uses;
  for (const World& world : worlds) {
    for (const Level& level : world.levels) ++uses[to_lower(level.name)];
  }
  for (World& world : worlds) {
    for (Level& level : world.levels) {
      if (worlds.size() > 1 && uses[to_lower(level.name)] > 1)
        level.name = shortened(world.name, limits::tiled_name) + '-' + level.name;
    }
  }
}

}  // namespace

bool starts_a_project(std::string_view contents) {
  const std::string_view start = contents.substr(0, 1024);
  return start.find(R"("LDtk Project JSON")") != std::string_view::npos &&
         start.find(R"("jsonVersion")") != std::string_view::npos;
}

Definitions::Definitions(Value list) {
  for (const Value each : list.items()) by_uid_.emplace(each["uid"].integer(), each);
}

Value Definitions::find(Value uid) const {
  const auto found = uid ? by_uid_.find(uid.integer()) : by_uid_.end();
  return found != by_uid_.end() ? found->second : Value{};
}

Value Definitions::operator[](Value uid) const {
  const Value definition = find(uid);
  if (!definition) uid.refuse("the uid of a definition in 'defs'");
  return definition;
}

ProjectFile::ProjectFile(Files& files, const Path& path)
    : root(parse_project(files.read_source(path))), file(files.place_of(path)) {
  for (const Value world : Value{root}["worlds"].items()) {
    worlds.push_back(read_world(world, world["identifier"].text()));
  }
  if (worlds.empty()) worlds.push_back(read_world(Value{root}, ""));
  check_area(worlds);
  name_apart(worlds);
}

bool ProjectFile::has_level(std::string_view name) const {
  const auto is_it = [&](const Level& level) { return equal_ignoring_case(level.name, name); };
  return std::ranges::any_of(
      worlds, [&](const World& world) { return std::ranges::any_of(world.levels, is_it); });
}

}  // namespace edkit::ldtk
