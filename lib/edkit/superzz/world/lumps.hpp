#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/byte_reader.hpp"
#include "edkit/base/bytes.hpp"
#include "edkit/base/files.hpp"
#include "edkit/base/location.hpp"

namespace edkit::world {

/// A named piece of a lump file. It is a view, valid while the file lives.
struct Lump {
  std::string_view name;
  ByteView bytes;
  /// Where `bytes` start in the file.
  Location location;

  /// A reader whose errors name this lump and give offsets in the file.
  ByteReader reader() const;
};

void append_lump(Bytes& file, std::string_view name, ByteView contents);

/// Tells a world or an assembler's output from a text, which has no NUL after its first word.
bool starts_with_lump(ByteView bytes);

/// The container of worlds and of assembler output: lumps back to back, with no index.
class LumpFile {
 public:
  /// Throws an `InputError` unless `contents` is whole lumps. `name` is for messages.
  LumpFile(std::string name, Bytes contents);
  static LumpFile read(Files& files, const Path& path);

  const std::string& name() const { return name_; }
  /// The names of the lumps, in the order of the file.
  std::vector<std::string_view> lump_names() const;
  /// The first lump of exactly this name.
  std::optional<Lump> find(std::string_view lump_name) const;
  /// As `find`, but throws an `InputError` if there is no such lump.
  Lump require(std::string_view lump_name) const;

 private:
  ByteReader reader() const;

  std::string name_;
  Bytes contents_;
};

/// Where the world of a source would be: `x.sz0` for `x.asm`, `x.SZ0` for `x.ASM`, and nowhere for
/// any other ending.
std::optional<Path> world_beside(const Path& source);

}  // namespace edkit::world
