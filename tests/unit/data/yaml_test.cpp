#include "edkit/data/yaml.hpp"

#include <doctest/doctest.h>

#include "failure.hpp"

namespace edkit::data {
namespace {

Diagnostic yaml_failure(std::string text) {
  const Source source{"a.yaml", std::move(text)};
  return test::failure_of([&] { parse_yaml(source); });
}

}  // namespace

TEST_CASE("YAML scalars stay text and know their place") {
  const Source source{"a.yaml", "name: no\nsizes: &s [010, 0x10, $10]\nagain: *s\n"};
  const Node root = parse_yaml(source);
  CHECK(root.find("name")->as_text() == "no");
  const auto& sizes = root.find("again")->as_list();
  REQUIRE(sizes.size() == 3);
  CHECK(sizes[0].as_integer(0, 99) == 10);
  CHECK(sizes[1].as_integer(0, 99) == 16);
  CHECK(sizes[2].span.text() == "$10");
  CHECK(test::failure_of([&] { sizes[0].as_integer(0, 9); }).message ==
        "expected a whole number from 0 to 9, found '010'");

  Diagnostics diagnostics;
  root.check_keys({"name", "size", "again"}, diagnostics);
  REQUIRE(diagnostics.all().size() == 1);
  CHECK(diagnostics.all()[0].message == "unknown key 'sizes'; did you mean 'size'?");
}

TEST_CASE("white space that YAML does not know is named") {
  CHECK(yaml_failure("a: 1\rb: 2\r").message.starts_with("a line ends in CR alone"));
  CHECK(yaml_failure("a:\n\tb: 2\n").message.ends_with("indent with spaces, not tabs"));
  CHECK(yaml_failure("a:\xC2\xA0x\n").message.starts_with("this is a no-break space"));
  CHECK(yaml_failure("{\r\n\t\"a\": \"x\xC2\xA0y\"\r\n}").id.empty());
}

TEST_CASE("YAML that would mislead or never end is refused") {
  CHECK(yaml_failure("a: 1\na: 2\n").location.line == 2);
  CHECK(yaml_failure("a: 1\n---\nb: 2\n").id == "yaml-syntax");
  CHECK(yaml_failure("&a [*a]").id == "yaml-syntax");
  CHECK(yaml_failure(std::string(500, '[') + std::string(500, ']')).id == "limit");

  std::string doubling = "- &n0 [x]\n";
  for (int i = 1; i < 40; ++i) doubling += fmt::format("- &n{0} [*n{1}, *n{1}]\n", i, i - 1);
  CHECK(yaml_failure(doubling).id == "limit");
}

}  // namespace edkit::data
