#include "edkit/base/diagnostics.hpp"

#include <doctest/doctest.h>

#include "edkit/base/limits.hpp"
#include "edkit/base/parallel.hpp"
#include "failure.hpp"

namespace edkit {

TEST_CASE("columns far along one long line count its characters") {
  std::string line = "\n";
  for (int i = 0; i < 5000; ++i) line += "€";
  const Source source{"minified.json", line + "end"};
  const Location place = source.span(line.size(), line.size() + 3);
  CHECK(place.column == 5001);
  CHECK(place.end_column == 5004);
}

TEST_CASE("columns count code points, after the byte order mark") {
  const Source source{"a.txt", "\xEF\xBB\xBF\xC3\xA9 word\r\nnext"};
  const Location at{source.span(3, 7)};
  CHECK(at.line == 1);
  CHECK(at.column == 3);
  CHECK(at.end_column == 7);
  CHECK(at.excerpt.marked == "word");
  CHECK(at.excerpt.after.empty());
  CHECK(Location{source.span(13, 13)}.line == 2);
}

TEST_CASE("a very long line gives a short excerpt") {
  const Source source{"a.json", std::string(100'000, 'x')};
  const Location at{source.span(50'000, 50'001)};
  CHECK(at.column == 50'001);
  CHECK(at.excerpt.before.size() + at.excerpt.after.size() < 300);
}

TEST_CASE("sorting goes by place and drops repeats") {
  const Source source{"a", "one\ntwo\n"};
  Diagnostics diagnostics;
  diagnostics.error(source.line(2), "id", "second");
  diagnostics.error(source.line(1), "id", "first");
  diagnostics.error(source.line(2), "id", "second");
  diagnostics.sort();
  REQUIRE(diagnostics.all().size() == 2);
  CHECK(diagnostics.all()[0].message == "first");
  CHECK(diagnostics.error_count() == 2);
}

TEST_CASE("a flood of warnings is cut off but does not hide the error") {
  Diagnostics flood;
  for (std::size_t i = 0; i < limits::diagnostics + 5; ++i) flood.warning({}, "id", "{}", i);
  flood.error({}, "cause", "the cause");
  Diagnostics all;
  all.merge(std::move(flood));
  CHECK(all.omitted() == 5);
  CHECK(all.error_count() == 1);
  CHECK(all.all().back().id == "cause");
}

TEST_CASE("parallel work does each index once and reports the first failure") {
  std::vector<int> runs(100);
  parallel_for(runs.size(), 4, [&](std::size_t index) { ++runs[index]; });
  CHECK(runs == std::vector<int>(100, 1));

  const auto fail_from_seven = [](std::size_t index) {
    if (index >= 7) throw InputError({}, "id", "{}", index);
  };
  CHECK(test::failure_of([&] { parallel_for(100, 4, fail_from_seven); }).message == "7");
}

}  // namespace edkit
