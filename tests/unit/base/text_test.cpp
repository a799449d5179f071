#include "edkit/base/text.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>

#include "edkit/base/suggestion.hpp"

namespace edkit {

TEST_CASE("printable keeps letters and spells out what a terminal would act on") {
  CHECK(printable("caf\xC3\xA9") == "caf\xC3\xA9");
  CHECK(printable("\x1B[2J") == "\\x1B[2J");
  CHECK(printable("\xC2\x9B") == "\\xC2\\x9B");
  CHECK(printable("caf\xE9") == "caf\\xE9");
  CHECK(printable("\xED\xA0\x80") == "\\xED\\xA0\\x80");
  CHECK(rc::check([](const std::string& text) {
    const std::string shown = printable(text);
    RC_ASSERT(is_utf8(shown));
    RC_ASSERT(std::ranges::none_of(shown, [](unsigned char c) { return c < 0x20 || c == 0x7F; }));
  }));
}

TEST_CASE("a text is cut between two characters") {
  CHECK(start_of("caf\xC3\xA9s", 4) == "caf");
  CHECK(shortened("caf\xC3\xA9s", 5) == "caf\xC3\xA9...");
  CHECK(shortened("caf\xC3\xA9s", 6) == "caf\xC3\xA9s");
}

TEST_CASE("joining undoes splitting") {
  CHECK(split("a,,b", ',').size() == 3);
  CHECK(rc::check([](const std::string& text) { RC_ASSERT(join(split(text, 'a'), "a") == text); }));
}

TEST_CASE("numbers are read whole or not at all") {
  CHECK(parse_integer("010") == 10);
  CHECK(parse_integer("-7") == -7);
  CHECK(parse_real("0.25") == 0.25);
  for (const char* text : {"", "1x", " 1", "99999999999999999999"})
    CHECK_FALSE(parse_integer(text));
  for (const char* text : {"inf", "nan", "1,5"}) CHECK_FALSE(parse_real(text));
}

TEST_CASE("a suggestion is the nearest name, if any is near") {
  constexpr std::array names{"ground", "props", "trees"};
  CHECK(did_you_mean("gorund", names) == "; did you mean 'ground'?");
  CHECK(did_you_mean("PROPS", names) == "; did you mean 'props'?");
  CHECK(did_you_mean("tree", names) == "; did you mean 'trees'?");
  CHECK(did_you_mean("water", names).empty());
}

TEST_CASE("a URL keeps the slashes of a path, and the characters that RFC 3986 calls unreserved") {
  CHECK(url_encoded("aZ09-._~/b c%#") == "aZ09-._~/b%20c%25%23");
}

TEST_CASE("printable lines keep tabs and line ends, but not a lone CR") {
  CHECK(printable_lines("a\tb\r\n\x1B[2J\rc\n") == "a\tb\r\n\\x1B[2J\\x0Dc\n");
}

}  // namespace edkit
