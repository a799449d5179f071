#pragma once

#include <cstdint>
#include <span>

#include "edkit/render/png/bit_writer.hpp"

namespace edkit::render {

/// Fills `codes` with a canonical Huffman code of at most `longest` bits, as RFC 1951 has it. A
/// symbol with a count of 0 gets no bits, unless fewer than two symbols would be left.
void make_huffman_codes(std::span<const std::uint32_t> counts, unsigned longest,
                        std::span<Bits> codes);

}  // namespace edkit::render
