#include "edkit/base/parallel.hpp"

#include <doctest/doctest.h>

#include <array>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace edkit {

TEST_CASE("results are finished in order, and none is overwritten before that") {
  std::array<std::size_t, 3> slots{};
  std::vector<std::size_t> finished;
  parallel_in_order(
      500, 4, slots.size(),
      [&](std::size_t index, unsigned /*thread*/) { slots.at(index % slots.size()) = index; },
      [&](std::size_t index) { finished.push_back(slots.at(index % slots.size())); });
  std::vector<std::size_t> expected(500);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(finished == expected);
}

TEST_CASE("a failure wakes the threads that wait for their turn") {
  const auto work = [](std::size_t index, unsigned /*thread*/) {
    if (index == 7) throw std::runtime_error{"failed"};
  };
  CHECK_THROWS_AS(parallel_in_order(500, 4, 2, work, [](std::size_t /*index*/) {}),
                  std::runtime_error);
}

}  // namespace edkit
