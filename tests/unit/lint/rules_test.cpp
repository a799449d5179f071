#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <set>

#include "edkit/superzz/lint/rule.hpp"
#include "linted.hpp"

namespace edkit::lint {
namespace {

world::Elements example_world() {
  world::Elements elements;
  elements.by_kind[2].name = "WALL";
  elements.by_kind[3].name = "GEM";
  elements.by_kind[11].name = "BAT";
  return elements;
}

/// A form item on some bits of Misc1, under a test of two bits of Misc2 or Misc3.
struct Item {
  char letter;
  unsigned shift;
  unsigned width;
  unsigned tested;
  unsigned passing;

  unsigned bits() const { return ((1U << width) - 1) << shift; }

  std::string lines() const {
    const unsigned which = 0x1100 + ((width - 1) << 4) + shift;
    const std::string item = letter == 'M' ? "ED 'M'" : fmt::format("ED2 '{}',\"x\"", letter);
    return fmt::format(" ED '/',${:X},{}\n {},{}\n", tested, passing, item, which);
  }

  /// The rule as it is stated, one pair at a time.
  bool overlaps(const Item& other) const {
    const bool exclusive = tested == other.tested && (passing & other.passing) == 0;
    const bool masks = letter == 'M' && other.letter == 'M';
    const bool views =
        letter != other.letter && letter != 'M' && other.letter != 'M' && bits() == other.bits();
    return (bits() & other.bits()) != 0 && !exclusive && !masks && !views;
  }
};

Item any_item() {
  return {*rc::gen::element('C', 'L', 'M'), *rc::gen::element(0U, 1U, 2U),
          *rc::gen::element(1U, 2U), *rc::gen::element(0x1210U, 0x1210U, 0x1210U, 0x1310U),
          *rc::gen::element(1U, 2U, 4U, 8U, 1U, 2U, 3U, 12U, 15U)};
}

}  // namespace

TEST_CASE("each rule's bad example has that finding alone, and its good example none") {
  for (const Rule* rule : rulebook().all()) {
    const std::string bad = linted(example_source(rule->bad), example_world());
    CHECK(bad.substr(bad.find(':') + 1) == std::string{rule->id});
    CHECK_MESSAGE(linted(example_source(rule->good), example_world()).empty(),
                  std::string{rule->id});
    if (rule->needs == needs_world) CHECK(linted(example_source(rule->bad)).empty());
  }
}

TEST_CASE("no two rules have one id") {
  std::set<std::string_view> ids;
  for (const Rule* rule : rulebook().all()) CHECK(ids.insert(rule->id).second);
}

TEST_CASE("overlaps are found as if every pair of items were compared") {
  CHECK(rc::check([] {
    std::string source = " ED0 1\n ED 'H',0\n";
    std::vector<Item> items;
    std::vector<std::string> expected;
    while (items.size() < 8) {
      const Item item = any_item();
      source += item.lines();
      if (std::ranges::any_of(items, [&](const Item& earlier) { return item.overlaps(earlier); })) {
        expected.push_back(fmt::format("{}:field-overlap", 4 + (2 * items.size())));
      }
      items.push_back(item);
    }
    RC_ASSERT(linted(source + " ED 0\n") == join(expected, " "));
  }));
}

}  // namespace edkit::lint
