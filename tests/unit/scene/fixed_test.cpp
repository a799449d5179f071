#include "edkit/scene/fixed.hpp"

#include <doctest/doctest.h>

#include "edkit/scene/scene.hpp"

namespace edkit::scene {

TEST_CASE("a decimal goes to the nearest fraction, and a tie away from zero") {
  CHECK(Fixed::parse("0.1") == Fixed{6554});
  CHECK(Fixed::parse("0.00000762939453125") == Fixed{1});
  CHECK(Fixed::parse("-0.00000762939453125") == Fixed{-1});
  CHECK(Fixed::parse("-32768") == Fixed{INT32_MIN});
  CHECK_FALSE(Fixed::parse("32768"));
}

TEST_CASE("a fraction is written as the shortest decimal") {
  CHECK(Fixed{6554}.decimal() == "0.1");
  CHECK(Fixed{6553}.decimal() == "0.09999");
  CHECK(Fixed{-32768}.decimal() == "-0.5");
  CHECK(Fixed{1}.decimal() == "0.00002");
  CHECK(Fixed{INT32_MAX}.decimal() == "32767.99998");
  CHECK(Fixed{INT32_MIN}.decimal() == "-32768");
}

TEST_CASE("the decimal of every fraction reads back") {
  int wrong = 0;
  for (std::int32_t raw = -Fixed::unit; raw < 0; ++raw) {
    if (Fixed::parse(Fixed{raw}.decimal()) != Fixed{raw}) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a ratio has the smallest divisor, and is never negative") {
  CHECK(Fixed{16384}.words() == "1 4 p/");
  CHECK(Fixed{43690}.words() == "2 3 p/");
  CHECK(Fixed{-21845}.words() == "1 3 p/ negate");
  CHECK(Fixed{6553}.words() == "1 10 p/");
  CHECK(Fixed{1}.words() == "1 32769 p/");
  CHECK(Fixed::whole(-2).words() == "-2 p");
}

TEST_CASE("a float is cut back to the value that it was written for") {
  CHECK(Fixed{16384}.float_word() == "0.25e");
  int wrong = 0;
  for (std::int32_t raw = -70'000; raw < 70'000; raw += 7) {
    wrong += Fixed::truncated(std::stod(Fixed{raw}.float_word())) != Fixed{raw} ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("frames count along the rows, without the spare pixels") {
  CHECK(frame_rect(70, {16, 8}, 5) == image::Rect{16, 8, 16, 8});
  CHECK(frame_number(70, {16, 8, 16, 8}) == 5);
  CHECK_FALSE(frame_number(70, {64, 0, 16, 8}));
  CHECK_FALSE(frame_number(70, {8, 0, 16, 8}));
  CHECK_FALSE(frame_number(70, {-16, 8, 16, 8}));
  CHECK_FALSE(frame_rect(15, {16, 8}, 0));
  CHECK_FALSE(frame_rect(16, {16, 16}, INT32_MAX));
}

}  // namespace edkit::scene
