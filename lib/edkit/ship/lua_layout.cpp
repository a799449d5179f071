#include <algorithm>
#include <array>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/ship/writing.hpp"
#include "edkit/tiled/syntax/syntax.hpp"
#include "edkit/tiled/values.hpp"

namespace edkit::ship {
namespace {

using data::Node;
using tiled::json_member;

template <class Number>
Node number_node(Number value) {
  return Node::literal(std::to_string(value));
}

Node channels_of(image::Rgba color) {
  Node list{.kind = Node::Kind::list,
            .items = {number_node(color.r), number_node(color.g), number_node(color.b)}};
  if (color.a != 255) list.items.push_back(number_node(color.a));
  return list;
}

/// The items of a list lose their types.
Node bare_value(const Node& value) {
  Node bare{.kind = value.kind, .quoted = value.quoted, .text = value.text};
  for (const Node& item : value.items) bare.items.push_back(bare_value(json_member(item, "value")));
  for (const auto& [name, member] : value.entries) bare.add(name.text, bare_value(member));
  return bare;
}

/// Fills a table from the members of a JSON object.
class LuaTable {
 public:
  /// An absent key gets its `usual` value, or stays absent if that is null.
  struct Key {
    std::string_view name;
    const char* usual = nullptr;
  };

  explicit LuaTable(const Node& json) : json_(&json) {}

  const Node& operator[](std::string_view key) const { return json_member(*json_, key); }
  bool has(std::string_view key) const { return (*this)[key].kind != Node::Kind::null; }

  LuaTable& add(std::string_view key, Node value) {
    table_.add(key, std::move(value));
    return *this;
  }

  LuaTable& copy(std::initializer_list<Key> keys) {
    for (const auto& [name, usual] : keys) {
      if (has(name)) {
        add(name, (*this)[name]);
      } else if (usual != nullptr) {
        add(name, Node::literal(usual));
      }
    }
    return *this;
  }

  /// As a list of channels.
  LuaTable& color(std::string_view key) {
    const auto value = tiled::parse_color((*this)[key].text);
    return value ? add(key, channels_of(*value)) : *this;
  }

  LuaTable& transparent_color() {
    const auto key = tiled::parse_color((*this)["transparentcolor"].text);
    if (!key) return *this;
    return add("transparentcolor",
               Node::string(fmt::format("#{:02x}{:02x}{:02x}", key->r, key->g, key->b)));
  }

  LuaTable& properties() {
    Node table{Node::Kind::map};
    for (const Node& property : (*this)["properties"].items) {
      const std::string& type = json_member(property, "type").text;
      Node value = bare_value(json_member(property, "value"));
      if (type == "object") value = LuaTable{property}.add("id", value).finish();
      if (type == "color" && value.text.size() == std::string_view{"#RRGGBB"}.size()) {
        value.text.insert(1, "ff");
      }
      table.add(json_member(property, "name").text, std::move(value));
    }
    return add("properties", std::move(table));
  }

  /// `table_for` is called with a table for each item of an array.
  template <class TableFor>
  LuaTable& list(std::string_view key, TableFor table_for) {
    Node items{Node::Kind::list};
    for (const Node& item : (*this)[key].items) items.items.push_back(table_for(LuaTable{item}));
    return add(key, std::move(items));
  }

  Node finish() { return std::move(table_); }

 private:
  const Node* json_;
  Node table_{Node::Kind::map};
};

Node lua_object(LuaTable table) {
  constexpr std::array shapes{"ellipse", "point", "capsule", "polygon", "polyline", "text"};
  const auto* shape = std::ranges::find_if(shapes, [&](const char* it) { return table.has(it); });
  table.copy({{"id", "0"}, {"name", ""}, {"type", ""}})
      .add("shape", Node::string(shape != shapes.end() ? *shape : "rectangle"))
      .copy({{"x", "0"}, {"y", "0"}, {"width", "0"}, {"height", "0"}, {"rotation", "0"}})
      .copy({{"opacity"}, {"gid"}, {"visible", "true"}, {"polygon"}, {"polyline"}});
  LuaTable text{table["text"]};
  text.copy({{"text"}, {"fontfamily"}, {"pixelsize"}, {"wrap"}})
      .color("color")
      .copy({{"bold"}, {"italic"}, {"underline"}, {"strikeout"}, {"kerning"}})
      .copy({{"halign"}, {"valign"}});
  for (auto& [key, value] : text.finish().entries) table.add(key.text, std::move(value));
  return table.properties().finish();
}

Node lua_layer(LuaTable table, const LuaTable& map) {
  const std::string& type = table["type"].text;
  table.copy({{"type"}});
  if (type == "tilelayer") {
    // Only JSON measures an infinite layer by its chunks.
    const LuaTable& sized =
        table.has("chunks") && map.has("width") && map.has("height") ? map : table;
    table.copy({{"x", "0"}, {"y", "0"}})
        .add("width", sized["width"])
        .add("height", sized["height"]);
  }
  if (type == "objectgroup") table.copy({{"draworder", "topdown"}});
  if (type == "imagelayer") {
    table.copy({{"image", ""}, {"repeatx", "false"}, {"repeaty", "false"}}).transparent_color();
  }
  table.copy({{"id"}, {"name", ""}, {"class"}, {"visible", "true"}, {"opacity", "1"}})
      .copy({{"offsetx", "0"}, {"offsety", "0"}, {"parallaxx", "1"}, {"parallaxy", "1"}})
      .color("tintcolor")
      .copy({{"mode"}})
      .properties();
  if (type == "objectgroup") table.list("objects", lua_object);
  if (type == "group")
    table.list("layers", [&](LuaTable it) { return lua_layer(std::move(it), map); });
  if (type == "tilelayer") {
    table.add("encoding", Node::string(table["encoding"].text == "base64" ? "base64" : "lua"))
        .copy({{"compression"}, {"chunks"}, {"data"}});
  }
  return table.finish();
}

Node lua_tile(LuaTable table) {
  table.copy({{"id"}});
  if (!table["type"].text.empty()) table.copy({{"type"}});
  if (!table["properties"].items.empty()) table.properties();
  if (table.has("image")) {
    table.copy({{"image"}, {"x"}, {"y"}})
        .copy({{"width", table["imagewidth"].text.c_str()}})
        .copy({{"height", table["imageheight"].text.c_str()}});
  }
  if (table["probability"].text != "1") table.copy({{"probability"}});
  if (table.has("objectgroup"))
    table.add("objectGroup", lua_layer(LuaTable{table["objectgroup"]}, table));
  return table.copy({{"animation"}}).finish();
}

Node lua_wang_color(LuaTable table) {
  return table.color("color")
      .copy({{"name", ""}, {"class"}, {"probability", "1"}, {"tile", "-1"}})
      .properties()
      .finish();
}

Node lua_wang_set(LuaTable table) {
  table.copy({{"name", ""}, {"class"}, {"tile", "-1"}});
  if (table.has("type")) table.add("wangsettype", table["type"]);
  return table.properties()
      .list("colors", lua_wang_color)
      .list("wangtiles", [](LuaTable tile) { return tile.copy({{"wangid"}, {"tileid"}}).finish(); })
      .finish();
}

/// Tiled 1.5 replaced terrains with Wang sets. It reads old terrains as one set, in these colours.
Node terrains_as_wang_set(const LuaTable& tileset) {
  constexpr std::array colors{"#ff0000", "#00ff00", "#0000ff", "#ff7700", "#00e9ff",
                              "#ff00d8", "#ffff00", "#a000ff", "#00ffa1", "#ffa8a8",
                              "#b4a8ff", "#96ffa7", "#8e7848", "#5a5a5a", "#0e7a46"};
  Node set{Node::Kind::map};
  set.add("name", Node::string("Terrains"));
  auto& terrains = set.add("colors", tileset["terrains"]).items;
  for (std::size_t i = 0; i < terrains.size(); ++i) {
    terrains[i].add("color", Node::string(colors[i % colors.size()]));
  }
  auto& tiles = set.add("wangtiles", {Node::Kind::list}).items;
  for (const Node& tile : tileset["tiles"].items) {
    // The corners are listed by rows. A Wang id goes clockwise from the top edge.
    const auto& corners = json_member(tile, "terrain").items;
    if (corners.size() != 4) continue;
    Node id{Node::Kind::list};
    for (const std::size_t corner : {1U, 3U, 2U, 0U}) {
      const auto terrain = parse_integer(corners[corner].text).value_or(-1);
      id.items.insert(
          id.items.end(),
          {number_node(0), number_node(std::min<std::int64_t>(terrain, INT32_MAX) + 1)});
    }
    tiles.push_back(
        LuaTable{tile}.add("wangid", id).add("tileid", json_member(tile, "id")).finish());
  }
  return set;
}

Node lua_tileset(LuaTable table) {
  table.copy({{"name", ""}, {"firstgid"}});
  if (table.has("source")) {
    table.add("filename", table["source"]);
    const Node& exported = json_member(json_member(table["editorsettings"], "export"), "target");
    if (!exported.text.empty()) table.add("exportfilename", exported);
    return table.finish();
  }
  Node wang_sets{Node::Kind::list};
  if (!table["terrains"].items.empty()) {
    wang_sets.items.push_back(lua_wang_set(LuaTable{terrains_as_wang_set(table)}));
  }
  for (const Node& set : table["wangsets"].items)
    wang_sets.items.push_back(lua_wang_set(LuaTable{set}));
  Node tiles{Node::Kind::list};
  for (const Node& tile : table["tiles"].items) tiles.items.push_back(lua_tile(LuaTable{tile}));
  std::erase_if(tiles.items, [](const Node& tile) { return tile.entries.size() == 1; });

  return table
      .copy({{"class"}, {"tilewidth", "0"}, {"tileheight", "0"}, {"spacing", "0"}, {"margin", "0"}})
      .copy({{"columns", "0"}, {"image"}, {"imagewidth"}, {"imageheight"}})
      .transparent_color()
      .color("backgroundcolor")
      .copy({{"objectalignment", "unspecified"}, {"tilerendersize"}, {"fillmode"}})
      .add("tileoffset", LuaTable{table["tileoffset"]}.copy({{"x", "0"}, {"y", "0"}}).finish())
      .add("grid", LuaTable{table["grid"]}
                       .copy({{"orientation", "orthogonal"},
                              {"width", table["tilewidth"].text.c_str()},
                              {"height", table["tileheight"].text.c_str()}})
                       .finish())
      .properties()
      .add("wangsets", std::move(wang_sets))
      .copy({{"tilecount", "0"}})
      .add("tiles", std::move(tiles))
      .finish();
}

Node lua_map(LuaTable table) {
  table.copy({{"class"}, {"orientation"}, {"renderorder", "right-down"}})
      .copy({{"width", "0"}, {"height", "0"}, {"tilewidth"}, {"tileheight"}})
      .copy({{"nextlayerid"}, {"nextobjectid"}});
  const std::string& orientation = table["orientation"].text;
  if (orientation == "hexagonal") table.copy({{"hexsidelength", "0"}});
  if (orientation == "hexagonal" || orientation == "staggered") {
    table.copy({{"staggeraxis", "y"}, {"staggerindex", "odd"}});
  }
  const auto origin = [&](const char* key) { return parse_real(table[key].text).value_or(0); };
  if (const double x = origin("parallaxoriginx"), y = origin("parallaxoriginy"); x != 0 || y != 0) {
    Node point{Node::Kind::map};
    point.add("x", Node::literal(fmt::format("{}", x)));
    point.add("y", Node::literal(fmt::format("{}", y)));
    table.add("parallaxorigin", std::move(point));
  }
  return table.copy({{"skewx"}, {"skewy"}})
      .color("backgroundcolor")
      .properties()
      .list("tilesets", lua_tileset)
      .list("layers", [&](LuaTable layer) { return lua_layer(std::move(layer), table); })
      .finish();
}

}  // namespace

Node lua_layout(const Node& json) {
  LuaTable table{json};
  // Loaders check `version`, which is the version of this layout and not of the map's file.
  const std::string& saved_by = table["tiledversion"].text;
  table.add("version", Node::string("1.5"))
      .add("luaversion", Node::string("5.1"))
      .add("tiledversion", Node::string(saved_by.empty() ? "1.8.0" : saved_by));
  if (table["type"].text == "map") return lua_map(std::move(table));
  return lua_tileset(std::move(table));
}

}  // namespace edkit::ship
