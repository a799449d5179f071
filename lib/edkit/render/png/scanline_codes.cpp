#include "edkit/render/png/scanline_codes.hpp"

namespace edkit::render {

ScanlineCodes::ScanlineCodes(const SymbolCounts& first, const SymbolCounts& others,
                             std::uint64_t rows) {
  SymbolCounts all = first;
  all += others;
  codes_.emplace_back(first);
  codes_.emplace_back(others);
  const std::uint64_t apart =
      of(0).cost(first) + of(1).cost(others) + (rows * (of(0).header_bits() + of(1).header_bits()));
  if (DeflateCode shared{all}; shared.cost(all) <= apart) {
    codes_.clear();
    codes_.push_back(std::move(shared));
  }
}

}  // namespace edkit::render
