#include "edkit/render/png/checksum.hpp"

#include "edkit/render/png/filter.hpp"

namespace edkit::render {

void Checksum::add_row(std::span<const CellId> cells, std::span<const std::uint32_t> column_offsets,
                       std::uint64_t height, std::span<const CellSums> sums) {
  const std::uint64_t scanline_size = column_offsets.back();
  constexpr auto up = static_cast<std::uint64_t>(Filter::up);
  std::uint64_t plain = up * (height - 1);
  std::uint64_t weighted = up * scanline_size * (height * (height - 1) / 2);
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const CellSums cell = sums[cells[column]];
    plain += cell.plain;
    weighted += cell.weighted + (std::uint64_t{cell.plain} * column_offsets[column]);
  }
  plain %= adler_prime;
  weighted_ = (weighted_ + weighted + (plain * size_)) % adler_prime;
  plain_ = (plain_ + plain) % adler_prime;
  size_ += height * scanline_size;
}

std::uint32_t Checksum::value() const {
  const std::uint64_t low = (1 + plain_) % adler_prime;
  const std::uint64_t high = ((size_ * low) + adler_prime - weighted_) % adler_prime;
  return static_cast<std::uint32_t>((high << 16) | low);
}

}  // namespace edkit::render
