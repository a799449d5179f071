#include <doctest/doctest.h>

#include "linted.hpp"

namespace edkit::lint {

TEST_CASE("a comment silences the rules that it names on its own line") {
  CHECK(linted(" ED1 64,80 ; edlint: disable=margin-out-of-range\n ED1 64,81\n") ==
        "2:root-redefined 2:margin-out-of-range");
  CHECK(linted(" ED1 64,1\n ED1 64,81;wide;edlint:disable = root-redefined , margin-out-of-range "
               "why\r\n")
            .empty());
}

TEST_CASE("on a line of its own it is for the next line with code") {
  CHECK(linted("; edlint: disable=root-value-undefined\n\n ; so\n ED0 1,300\n ED0 2,300\n") ==
        "5:root-value-undefined");
  CHECK(linted(" ED0 1,300\n; edlint: disable=root-value-undefined") ==
        "1:root-value-undefined 2:unused-suppression");
}

TEST_CASE("the form for a file works wherever it stands") {
  CHECK(linted(" ED0 1,300\n ED0 2,300 ; edlint: disable-file=root-value-undefined\n").empty());
}

TEST_CASE("each rule that silences nothing gets a warning") {
  CHECK(linted(" ED0 1,300 ; edlint: disable=root-value-undefined,menu-empty\n") ==
        "1:unused-suppression");
  CHECK(linted("; edlint: disable-file=menu-empty\n") == "1:unused-suppression");
  CHECK(linted(" ED0 1,1 ; edlint: disable=menu-empty,unused-suppression\n").empty());
}

TEST_CASE("a rule that was skipped for lack of a world is not called unused") {
  const std::string source = " ED0 0,1 ; edlint: disable=undefined-element\n";
  CHECK(linted(source).empty());
  CHECK(linted(source, world::Elements{}) == "1:unused-suppression");
}

TEST_CASE("a mistyped comment is an error and silences nothing") {
  CHECK(linted(" ED0 1,300 ; edlint: disable=root-value\n") ==
        "1:root-value-undefined 1:unknown-rule");
  CHECK(linted("; edlint: disabled=menu-empty\n") == "1:bad-directive");
  CHECK(linted("; edlint: disable\n") == "1:bad-directive");
  CHECK(linted("; edlint: disable=\n") == "1:unknown-rule");
}

TEST_CASE("only a comment is a directive") {
  CHECK(linted(" ED1 32,\"\\\"; edlint: disable=nothing\"\n").empty());
  CHECK(linted("; ED0 1,300 ; edlint: disable=root-value-undefined\n").empty());
  CHECK(linted(" ED0 1,1 ; see edlint: it checks this\n").empty());
  CHECK(linted(" ED0 ';',300 ; edlint: disable=root-value-undefined\n").empty());
}

TEST_CASE("a finding counts for both the comment on its line and that for the file") {
  CHECK(linted("; edlint: disable-file=margin-out-of-range\n"
               " ED1 64,80 ; edlint: disable=margin-out-of-range\n")
            .empty());
}

}  // namespace edkit::lint
