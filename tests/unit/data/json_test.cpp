#include "edkit/data/json.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <array>

#include "edkit/base/text.hpp"
#include "edkit/data/writer.hpp"
#include "edkit/data/yaml.hpp"
#include "failure.hpp"

namespace edkit::data {
namespace {

constexpr JsonFormat strict{.error_id = "json-syntax", .cells_key = "cells"};

Node json_of(const Source& source, const JsonFormat& format = strict) {
  return parse_json(source.span_of(source.text()), format);
}

std::string printed(const Node& node, Syntax syntax) {
  const auto out = Writer::create(syntax);
  out->tree(node);
  return out->finish();
}

std::string random_text() {
  std::string text;
  for (int left = *rc::gen::inRange(0, 5); left > 0; --left) {
    text += *rc::gen::element<std::string>("a", "é", "\"", "\\", "\n", " ", ": ", "#", "1", "]");
  }
  return text;
}

Node random_tree(int depth) {
  const int choice = *rc::gen::inRange(0, depth > 0 ? 6 : 3);
  if (choice == 0) return {};
  if (choice == 1) return Node::string(random_text());
  if (choice == 2) return Node::literal(*rc::gen::element<std::string>("true", "-1", "0.50"));
  Node node{choice == 3 ? Node::Kind::list : Node::Kind::map};
  for (int left = *rc::gen::inRange(0, 7); left > 0; --left) {
    Node part = random_tree(depth - 1);
    choice == 3 ? node.items.emplace_back(std::move(part))
                : node.add(fmt::format("k{}{}", left, random_text()), std::move(part));
  }
  return node;
}

}  // namespace

TEST_CASE("JSON values keep their spelling and know their place") {
  const Source source{"a.json", R"({"a": [1.50, "\u00e9", null], "cells": [[1, 2.0], [3]]})"};
  const Node root = json_of(source);
  const Node& list = *root.find("a");
  CHECK(list.whole().text() == R"([1.50, "\u00e9", null])");
  CHECK(list.items.at(0).text == "1.50");
  CHECK(list.items.at(1).text == "é");
  CHECK(list.items.at(1).span.text() == R"("\u00e9")");
  CHECK(list.items.at(2).kind == Node::Kind::null);

  const Node& row = root.find("cells")->items.at(0);
  CHECK(row.items.empty());
  CHECK(row.whole().text() == "[1, 2.0]");
}

TEST_CASE("a repeated key in JSON is refused, or its last value counts") {
  const Source source{"a.json", "{\"a\": 1, \"b\": 2,\n\"a\": 3, \"a\": 4}"};
  CHECK(test::failure_of([&] { json_of(source); }).location.line == 2);
  CHECK(printed(json_of(source, {.cells_key = "cells", .allows_repeated_keys = true}),
                Syntax::json) == "{\"b\": 2, \"a\": 4}\n");
}

TEST_CASE("a deferred list is read item by item, and only then checked") {
  constexpr std::array<std::string_view, 3> keys{"good", "bad", "none"};
  const JsonFormat format{.error_id = "json-syntax", .cells_key = "cells", .deferred_keys = keys};
  const Source source{"a.json", R"({"good" : [{"cells": [1], "bad": ["]"]}, 2, [], null],
    "none": [], "bad": [1 2], "cells": [3], "after": {"good": 4}})"};
  const Node root = json_of(source, format);
  const auto items = [&](std::string_view key) {
    std::vector<std::string> texts;
    for_each_item(*root.find(key), format,
                  [&](const Node& item) { texts.push_back(printed(item, Syntax::json)); });
    return join(texts, "");
  };
  CHECK(root.find("good")->items.empty());
  CHECK(root.find("cells")->whole().text() == "[3]");
  CHECK(root.find("after")->find("good")->text == "4");
  CHECK(items("good") == "{\n  \"cells\": [1],\n  \"bad\": [\"]\"]\n}\n2\n[]\nnull\n");
  CHECK(items("none").empty());
  const Location fault = test::failure_of([&] { items("bad"); }).location;
  CHECK(fault.line == 2);
  CHECK(fault.column == 27);

  const Source unclosed{"a.json", "{\"bad\": [{\"a\": [1},\n2],\n\"b\": 3}"};
  CHECK(test::failure_of([&] { json_of(unclosed, format); }).location.line == 1);
}

TEST_CASE("a tree is read back from both syntaxes") {
  CHECK(rc::check("JSON and YAML", [] {
    const Node tree = random_tree(3);
    const Source json{"a.json", printed(tree, Syntax::json)};
    const Source yaml{"a.yaml", printed(tree, Syntax::yaml)};
    RC_ASSERT(printed(json_of(json), Syntax::json) == json.text());
    RC_ASSERT(printed(parse_yaml(yaml), Syntax::json) == json.text());
  }));
}

}  // namespace edkit::data
