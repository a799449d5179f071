#include "edkit/superzz/world/lumps.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"

namespace edkit::world {
namespace {

/// Reads the lump at the reader's position: a name, a NUL, a length and that many bytes.
Lump read_lump(ByteReader& reader) {
  const Location start = reader.location();
  const std::string_view name = reader.c_string();
  if (name.empty()) throw InputError(start, "bad-lump", "a lump has no name");
  // A length is two little-endian halves, the high one first.
  const std::size_t high = reader.u16();
  const std::size_t size = (high << 16) | reader.u16();
  if (size > reader.remaining()) {
    throw InputError(start, "truncated",
                     "the {:.40} lump is cut short: {} of its {} bytes are here", name,
                     reader.remaining(), size);
  }
  Location location = reader.location();
  return {name, reader.take(size), std::move(location)};
}

}  // namespace

ByteReader Lump::reader() const {
  return {bytes, fmt::format("the {} lump", name), location};
}

void append_lump(Bytes& file, std::string_view name, ByteView contents) {
  append(file, bytes_of(name));
  file.push_back(0);
  append_le16(file, static_cast<std::uint16_t>(contents.size() >> 16));
  append_le16(file, static_cast<std::uint16_t>(contents.size()));
  append(file, contents);
}

bool starts_with_lump(ByteView bytes) {
  if (is_utf16(text_of(bytes))) return false;
  const auto past_name = std::ranges::find_if(bytes, [](auto c) { return c <= ' ' || c > '~'; });
  return past_name != bytes.begin() && past_name != bytes.end() && *past_name == 0;
}

LumpFile::LumpFile(std::string name, Bytes contents)
    : name_(std::move(name)), contents_(std::move(contents)) {
  if (!starts_with_lump(contents_)) {
    throw InputError(Location::in_file(name_), "bad-lump",
                     "the file is not a world or an assembler's output: {}",
                     contents_.empty() ? "it is empty" : "it does not start with a lump");
  }
  std::size_t count = 0;
  for (ByteReader lumps = reader(); !lumps.at_end(); read_lump(lumps)) {
    check_limit(++count, limits::lumps, lumps.location(),
                "the file has more than the limit of {} lumps");
  }
}

LumpFile LumpFile::read(Files& files, const Path& path) {
  return {files.name_of(path), files.read(path)};
}

ByteReader LumpFile::reader() const {
  return {contents_, "the file", Location::at_byte(name_, 0)};
}

std::vector<std::string_view> LumpFile::lump_names() const {
  std::vector<std::string_view> names;
  for (ByteReader lumps = reader(); !lumps.at_end();) names.push_back(read_lump(lumps).name);
  return names;
}

std::optional<Lump> LumpFile::find(std::string_view lump_name) const {
  for (ByteReader lumps = reader(); !lumps.at_end();) {
    if (Lump lump = read_lump(lumps); lump.name == lump_name) return lump;
  }
  return std::nullopt;
}

Lump LumpFile::require(std::string_view lump_name) const {
  if (auto lump = find(lump_name)) return std::move(*lump);
  throw InputError(Location::in_file(name_), "missing-lump", "the file has no {} lump", lump_name);
}

std::optional<Path> world_beside(const Path& source) {
  const std::string& name = source.string();
  const auto with_ending = [&](const char* ending) {
    return name.substr(0, name.size() - 3) + ending;
  };
  if (name.ends_with(".asm")) return with_ending("sz0");
  if (name.ends_with(".ASM")) return with_ending("SZ0");
  return std::nullopt;
}

}  // namespace edkit::world
