#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "edkit/base/bit_field.hpp"
#include "edkit/base/byte_reader.hpp"
#include "failure.hpp"

namespace edkit {

TEST_CASE("a bit field changes its own bits and no others") {
  using Field = BitField<8, 3>;
  CHECK(Field::with(0x080F, 3) == 0x0B0F);
  CHECK_FALSE(Field::with(0, 8));
  CHECK(rc::check([](std::uint16_t cell) {
    const auto value = *rc::gen::inRange(0U, 8U);
    const std::uint16_t changed = Field::with(cell, value).value_or(0);
    RC_ASSERT(Field::get(changed) == value);
    RC_ASSERT((changed & 0xF8FF) == (cell & 0xF8FF));
  }));
}

TEST_CASE("a byte reader names the offset at which the data runs out") {
  const Bytes bytes{0x34, 0x12, 'a', 0, 7};
  ByteReader reader{bytes, "the lump", Location::at_byte("w.sz0", 100)};
  CHECK(reader.u16() == 0x1234);
  CHECK(reader.c_string() == "a");
  const Diagnostic failure = test::failure_of([&] { reader.u32(); });
  CHECK(failure.location.offset == 104);
  CHECK(failure.message == "the lump is cut short: 4 bytes needed here, 1 left");
}

}  // namespace edkit
