#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "edkit/render/png/deflate.hpp"

namespace edkit::render {
namespace {

constexpr unsigned most_bits = 15;

/// A symbol and its count share one word, with the count above.
constexpr unsigned symbol_bits = 16;

/// A stable radix sort, which has no branch to mispredict.
void sort_by_count(std::vector<std::uint64_t>& symbols) {
  constexpr unsigned digit_bits = 6;
  constexpr unsigned digits = 1U << digit_bits;
  const std::uint64_t largest = std::ranges::max(symbols);
  std::vector<std::uint64_t> sorted(symbols.size());
  for (unsigned shift = symbol_bits; largest >> shift != 0; shift += digit_bits) {
    std::array<unsigned, digits> starts{};
    for (const std::uint64_t symbol : symbols) ++starts[(symbol >> shift) % digits];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint64_t symbol : symbols)
      sorted[starts[(symbol >> shift) % digits]++] = symbol;
    symbols.swap(sorted);
  }
}

/// The depth of each leaf in Huffman's tree, for weights in rising order. Joined nodes arise in
/// rising order too, so the lightest node is always at the head of one of two queues.
std::vector<unsigned> leaf_depths(std::vector<std::uint64_t> weights) {
  const std::size_t leaves = weights.size();
  std::vector<std::size_t> parents((2 * leaves) - 1);
  weights.reserve(parents.size());
  std::size_t next_leaf = 0;
  std::size_t next_joined = leaves;
  const auto take_lightest = [&] {
    const bool is_leaf = next_leaf < leaves && (next_joined == weights.size() ||
                                                weights[next_leaf] <= weights[next_joined]);
    const std::size_t node = is_leaf ? next_leaf++ : next_joined++;
    parents[node] = weights.size();
    return weights[node];
  };
  while (weights.size() < parents.size()) {
    const std::uint64_t first = take_lightest();
    weights.push_back(first + take_lightest());
  }
  std::vector<unsigned> depths(parents.size());
  for (std::size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  depths.resize(leaves);
  return depths;
}

std::uint64_t reversed(unsigned value, unsigned count) {
  value = ((value & 0x5555) << 1) | ((value >> 1) & 0x5555);
  value = ((value & 0x3333) << 2) | ((value >> 2) & 0x3333);
  value = ((value & 0x0F0F) << 4) | ((value >> 4) & 0x0F0F);
  value = ((value & 0x00FF) << 8) | ((value >> 8) & 0x00FF);
  return value >> (16 - count);
}

/// Gives the codes their bits in the order that their lengths imply.
void assign_values(std::span<Bits> codes) {
  std::array<unsigned, most_bits + 2> next{};
  for (const Bits code : codes) ++next[code.count + 1];
  next[1] = 0;
  for (unsigned count = 1; count <= most_bits; ++count) {
    next[count] = (next[count - 1] + next[count]) * 2;
  }
  for (Bits& code : codes) code.value = reversed(next[code.count]++, code.count);
}

}  // namespace

void make_huffman_codes(std::span<const std::uint32_t> counts, unsigned longest,
                        std::span<Bits> codes) {
  std::vector<std::uint64_t> used;
  used.reserve(counts.size());
  std::uint64_t total = 0;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (counts[symbol] > 0) used.push_back((std::uint64_t{counts[symbol]} << symbol_bits) | symbol);
    total += counts[symbol];
  }
  for (std::size_t symbol = 0; used.size() < 2; ++symbol) {
    if (counts[symbol] == 0) used.push_back(symbol);
  }
  sort_by_count(used);

  // Rare symbols are made to look more common until no code is too long.
  std::vector<std::uint64_t> weights(used.size());
  std::vector<unsigned> depths;
  std::uint64_t floor = (total >> longest) + 1;
  do {
    for (std::size_t i = 0; i < used.size(); ++i)
      weights[i] = std::max(used[i] >> symbol_bits, floor);
    depths = leaf_depths(weights);
    floor += (floor / 4) + 1;
  } while (std::ranges::max(depths) > longest);

  std::ranges::fill(codes, Bits{});
  for (std::size_t i = 0; i < used.size(); ++i) {
    codes[static_cast<std::uint16_t>(used[i])].count = depths[i];
  }
  assign_values(codes);
}

}  // namespace edkit::render
