#include "edkit/data/json.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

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
