#pragma once

#include <cstddef>
#include <vector>

#include "edkit/render/png/deflate_code.hpp"

namespace edkit::render {

/// The first scanline of a row of cells holds colours and the others hold differences, so each kind
/// is best served by its own code. But every change of code costs a block header, which only a wide
/// picture earns back.
class ScanlineCodes {
 public:
  /// The counts are those of `rows` rows of cells.
  ScanlineCodes(const SymbolCounts& first, const SymbolCounts& others, std::uint64_t rows);

  bool are_two() const { return codes_.size() == 2; }
  /// Counted within a row of cells.
  const DeflateCode& of(std::size_t scanline) const {
    return scanline == 0 ? codes_.front() : codes_.back();
  }

 private:
  std::vector<DeflateCode> codes_;
};

}  // namespace edkit::render
