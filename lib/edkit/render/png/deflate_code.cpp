#include "edkit/render/png/deflate_code.hpp"

#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace edkit::render {
namespace {

constexpr RangeSymbol length_symbol(std::size_t length) {
  if (length == longest_match) return {285, {}};
  const auto rest = static_cast<unsigned>(length - shortest_match);
  const auto extra = static_cast<unsigned>(std::bit_width(rest >> 3));
  return {257 + (4 * extra) + (rest >> extra), {rest & ((1U << extra) - 1), extra}};
}

/// The depth of each leaf in Huffman's tree, for weights in rising order. Joined nodes arise in
/// rising order too, so the lightest node is always at the head of one of two queues.
std::vector<unsigned> leaf_depths(std::vector<std::uint64_t> weights) {
  const std::size_t leaves = weights.size();
  std::vector<std::size_t> parents((2 * leaves) - 1);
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

/// Gives the codes their bits in the order that their lengths imply, first bit lowest.
void assign_values(std::span<Bits> codes) {
  std::array<unsigned, longest_code + 2> next{};
  for (const Bits code : codes) ++next[code.count + 1];
  for (unsigned count = 1; count <= longest_code; ++count) {
    next[count] = (next[count - 1] + next[count]) * 2;
  }
  for (Bits& code : codes) {
    const unsigned value = next[code.count]++;
    for (unsigned bit = 0; bit < code.count; ++bit) {
      code.value = (code.value << 1) | ((value >> bit) & 1U);
    }
  }
}

/// Rare symbols are made to look more common until no code is longer than `limit`.
template <std::size_t Count>
std::array<Bits, Count> make_codes(const std::array<std::uint64_t, Count>& counts, unsigned limit) {
  std::vector<std::size_t> order(Count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t symbol) { return counts[symbol]; });

  const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  std::vector<std::uint64_t> weights(Count);
  std::vector<unsigned> depths;
  std::uint64_t floor = (total >> limit) + 1;
  do {
    for (std::size_t i = 0; i < Count; ++i) weights[i] = std::max(counts[order[i]], floor);
    depths = leaf_depths(weights);
    floor += (floor / 4) + 1;
  } while (std::ranges::max(depths) > limit);

  std::array<Bits, Count> codes;
  for (std::size_t i = 0; i < Count; ++i) codes[order[i]].count = depths[i];
  assign_values(codes);
  return codes;
}

/// The lengths of the codes as a block's header gives them. No length is 0.
std::vector<RangeSymbol> length_runs(std::span<const Bits> codes) {
  constexpr unsigned repeat = 16;
  constexpr std::size_t fewest_repeats = 3;
  constexpr std::size_t most_repeats = 6;
  std::vector<RangeSymbol> runs;
  for (std::size_t at = 0; at < codes.size();) {
    std::size_t repeats = 0;
    while (at > 0 && repeats < most_repeats && at + repeats < codes.size() &&
           codes[at + repeats].count == codes[at - 1].count) {
      ++repeats;
    }
    if (repeats >= fewest_repeats) {
      runs.push_back({repeat, {repeats - fewest_repeats, 2}});
      at += repeats;
    } else {
      runs.push_back({codes[at++].count, {}});
    }
  }
  return runs;
}

}  // namespace

void SymbolCounts::match(std::size_t length, std::size_t distance) {
  split_match(length, [&](std::size_t piece) {
    literals_[length_symbol(piece).symbol] += weight_;
    distances_[distance_symbol(distance).symbol] += weight_;
  });
}

SymbolCounts& SymbolCounts::operator+=(const SymbolCounts& other) {
  std::ranges::transform(literals_, other.literals_, literals_.begin(), std::plus{});
  std::ranges::transform(distances_, other.distances_, distances_.begin(), std::plus{});
  return *this;
}

DeflateCode::DeflateCode(const SymbolCounts& counts)
    : literals_(make_codes(counts.literals_, longest_code)),
      distances_(make_codes(counts.distances_, longest_code)) {
  for (std::size_t length = shortest_match; length <= longest_match; ++length) {
    const RangeSymbol range = length_symbol(length);
    lengths_[length] = literals_[range.symbol].then(range.extra);
  }
  make_header();
}

void DeflateCode::make_header() {
  constexpr unsigned longest_run_code = 7;
  constexpr std::array<std::size_t, 19> run_code_order{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                       11, 4,  12, 3, 13, 2, 14, 1, 15};
  std::vector<Bits> codes{literals_.begin(), literals_.end()};
  codes.insert(codes.end(), distances_.begin(), distances_.end());
  const std::vector<RangeSymbol> runs = length_runs(codes);
  std::array<std::uint64_t, run_code_order.size()> run_counts{};
  for (const RangeSymbol& run : runs) ++run_counts[run.symbol];
  const auto run_codes = make_codes(run_counts, longest_run_code);

  BitWriter writer{header_.data()};
  constexpr Bits not_final_and_with_own_codes{0b100, 3};
  writer.put(not_final_and_with_own_codes);
  writer.put({literals_.size() - 257, 5});
  writer.put({distances_.size() - 1, 5});
  writer.put({run_codes.size() - 4, 4});
  for (const std::size_t symbol : run_code_order) writer.put({run_codes[symbol].count, 3});
  for (const RangeSymbol& run : runs) writer.put(run_codes[run.symbol].then(run.extra));
  header_bits_ = writer.bits_since(header_.data());
}

std::uint64_t DeflateCode::cost(const SymbolCounts& counts) const {
  const auto total = [](const auto& times, const auto& codes) {
    return std::transform_reduce(times.begin(), times.end(), codes.begin(), std::uint64_t{0},
                                 std::plus{},
                                 [](std::uint64_t n, Bits code) { return n * code.count; });
  };
  return total(counts.literals_, literals_) + total(counts.distances_, distances_);
}

void write_empty_block(BitWriter& writer, bool is_final) {
  constexpr Bits stored{0, 2};
  constexpr Bits no_length_and_its_complement{0xFFFF0000, 32};
  writer.put(Bits{is_final ? 1U : 0U, 1}.then(stored));
  writer.align();
  writer.put(no_length_and_its_complement);
}

}  // namespace edkit::render
