#pragma once

#include <cstdint>
#include <functional>

#include "edkit/base/disk.hpp"
#include "edkit/base/output/seal.hpp"

/// The one rule for replacing a file:
///
/// | The existing file                | Its name was typed | Its name was derived |
/// | edkit wrote it, and is unchanged | replaced           | replaced             |
/// | someone's source                 | refused            | refused              |
/// | anything else                    | replaced           | refused              |
namespace edkit {

/// Where an output's name comes from.
enum class Naming : std::uint8_t {
  /// The user gave it, as with `-o`.
  typed,
  /// It was made from an input's name, as with `--out-dir`.
  derived,
  /// The same, for a file that only comes with another output.
  companion,
};

enum class Verdict : std::uint8_t {
  /// The file says what the output says already.
  same,
  replace,
  refuse,
};

/// An output that is ready to take the place of an existing file.
struct Replacement {
  Path path;
  Naming naming = Naming::typed;
  Checksum checksum = 0;
  /// Whether it is of a kind that people edit. Nothing else replaces a source, even one of ours.
  bool is_source = false;
  /// Whether the seal of another file vouches for contents with this checksum.
  std::function<bool(Checksum)> is_vouched_for;
};

Verdict judge(const Replacement& output, const Disk& disk);

/// Whether these are the contents of a map, a tileset, a template or a world.
bool is_source_text(std::string_view text);

/// The checksums of a file; nothing if it is missing or unreadable.
Examined examine(const Path& path, const Disk& disk);

/// Whether a name is like that of a script, a map, a tileset, a world or an assembly source.
bool has_source_ending(const Path& path);

}  // namespace edkit
