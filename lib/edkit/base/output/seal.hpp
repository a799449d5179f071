#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/base/disk.hpp"

/// A seal is a checksum at the end of an output. While it matches, edkit wrote the file and nobody
/// has changed it. It may go on with the checksums of companion files that have no room for one.
namespace edkit {

using Checksum = std::uint32_t;

/// CRC-32. Text, which is whatever has no NUL, counts without its CRs, since Git may add those.
Checksum checksum_of(ByteView contents);
std::string checksum_text(Checksum checksum);
std::optional<Checksum> parse_checksum(std::string_view text);

/// Where a format has room for a seal.
enum class Seal : std::uint8_t {
  none,
  /// A private chunk before the last one.
  png,
  /// JSON has no comments, and a key would reach the user's program, so this is a last line with a
  /// space or a tab for each bit.
  json,
  // A comment in the last line.
  xml,
  yaml,
  forth,
  assembly,
  lua,
  /// None, so it goes into a hidden file beside the output.
  beside,
};

/// Passes an output on, and adds its seal.
class Sealer {
 public:
  Sealer(Seal seal, Output& output) : seal_(seal), output_(&output) {}

  /// Text comes in one piece, and a PNG in any number.
  void write(ByteView bytes);
  /// Returns the checksum of what was written, without the seal.
  Checksum finish(std::span<const Checksum> companions);

 private:
  Seal seal_;
  Output* output_;
  Checksum checksum_ = 0;
  /// The end of a PNG so far, since the seal goes before its last chunk.
  Bytes held_back_;
};

/// What an existing file's checksums say.
struct Examined {
  Checksum whole = 0;
  /// Set if it has a seal that matches: the checksum of all else.
  std::optional<Checksum> sealed;
  /// These count even if the file has been edited since.
  std::vector<Checksum> companions;
};

bool is_png(ByteView start);
/// A PNG is read in blocks, since a picture can be larger than the memory that drew it.
Examined examine_png(const Input& file);
Examined examine(ByteView contents);

}  // namespace edkit
