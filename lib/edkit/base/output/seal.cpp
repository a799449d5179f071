#include "edkit/base/output/seal.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <utility>

#include "edkit/base/text.hpp"

namespace edkit {
namespace {

constexpr std::size_t checksum_bits = 32;
constexpr std::size_t checksum_digits = 8;
constexpr std::string_view comment_marker = " until edited: ";

/// Its letters make it ancillary, private, and not to be copied by a program that edits the pixels.
constexpr std::string_view png_seal_type = "edKT";
constexpr std::size_t png_seal_size = 16;
constexpr std::size_t png_end_size = 12;

Checksum add_bytes(Checksum so_far, ByteView bytes) {
  return bytes.empty() ? so_far : libdeflate_crc32(so_far, bytes.data(), bytes.size());
}

Checksum add_contents(Checksum so_far, ByteView contents) {
  const std::string_view text = text_of(contents);
  if (text.find('\0') != std::string_view::npos) return add_bytes(so_far, contents);
  for (const std::string_view run : split(text, '\r')) so_far = add_bytes(so_far, bytes_of(run));
  return so_far;
}

Bytes png_seal(Checksum checksum) {
  Bytes chunk;
  append(chunk, big_endian(sizeof checksum));
  append(chunk, bytes_of(png_seal_type));
  append(chunk, big_endian(checksum));
  append(chunk, big_endian(add_bytes(0, ByteView{chunk}.subspan(sizeof checksum))));
  return chunk;
}

std::string json_seal(Checksum checksum) {
  std::string line;
  for (std::size_t bit = 0; bit < checksum_bits; ++bit) {
    line += (checksum >> bit & 1) != 0 ? '\t' : ' ';
  }
  return line + '\n';
}

std::string text_seal(Seal seal, Checksum checksum, std::span<const Checksum> companions) {
  std::string words =
      fmt::format("edkit replaces this file{}{}", comment_marker, checksum_text(checksum));
  for (const Checksum companion : companions) words += ' ' + checksum_text(companion);
  switch (seal) {
    case Seal::json: return json_seal(checksum);
    case Seal::xml: return fmt::format("<!-- {} -->\n", words);
    case Seal::yaml: return fmt::format("# {}\n", words);
    case Seal::forth: return fmt::format("\\ {}\n", words);
    case Seal::assembly: return fmt::format("; {}\n", words);
    case Seal::lua: return fmt::format("-- {}\n", words);
    default: return {};
  }
}

/// Where the line that holds the byte before `end` starts.
std::size_t line_start(std::string_view text, std::size_t end) {
  return text.substr(0, end).rfind('\n') + 1;
}

void examine_comment(std::string_view text, Examined& found) {
  const std::size_t marker = text.rfind(comment_marker);
  if (marker == std::string_view::npos) return;
  const std::string_view rest = text.substr(marker + comment_marker.size());
  const std::string_view line = rest.substr(0, rest.find('\n'));
  bool is_last = trim(rest) == trim(line);
  std::vector<Checksum> checksums;
  for (const std::string_view word : split(trim(line), ' ')) {
    const auto checksum = parse_checksum(word);
    if (checksum) checksums.push_back(*checksum);
    is_last = is_last && (checksum || word == "-->");
  }
  if (checksums.empty()) return;
  found.companions.assign(checksums.begin() + 1, checksums.end());
  const Checksum before = checksum_of(bytes_of(text.substr(0, line_start(text, marker))));
  if (is_last && before == checksums.front()) found.sealed = before;
}

}  // namespace

Checksum checksum_of(ByteView contents) {
  return add_contents(0, contents);
}

std::string checksum_text(Checksum checksum) {
  return fmt::format("{:08x}", checksum);
}

std::optional<Checksum> parse_checksum(std::string_view text) {
  const auto value = text.size() == checksum_digits ? parse_integer(text, 16) : std::nullopt;
  return value >= 0 ? std::optional{static_cast<Checksum>(*value)} : std::nullopt;
}

void Sealer::write(ByteView bytes) {
  if (seal_ != Seal::png) {
    checksum_ = add_contents(checksum_, bytes);
    output_->write(bytes);
    return;
  }
  checksum_ = add_bytes(checksum_, bytes);
  if (bytes.size() >= png_end_size) {
    output_->write(std::exchange(held_back_, {}));
    output_->write(bytes.first(bytes.size() - png_end_size));
    bytes = bytes.last(png_end_size);
  }
  append(held_back_, bytes);
}

Checksum Sealer::finish(std::span<const Checksum> companions) {
  if (seal_ == Seal::png) {
    const Bytes chunk = png_seal(checksum_);
    const auto end_size = static_cast<std::ptrdiff_t>(std::min(held_back_.size(), png_end_size));
    held_back_.insert(held_back_.end() - end_size, chunk.begin(), chunk.end());
    output_->write(held_back_);
  } else {
    output_->write(bytes_of(text_seal(seal_, checksum_, companions)));
  }
  return checksum_;
}

bool is_png(ByteView start) {
  return text_of(start).starts_with("\x89PNG");
}

Examined examine_png(const Input& file) {
  constexpr std::uint64_t block_size = 1 << 16;
  Bytes tail(std::min<std::uint64_t>(png_seal_size + png_end_size, file.size()));
  const std::uint64_t tail_start = file.size() - tail.size();
  Checksum so_far = 0;
  Bytes block;
  for (std::uint64_t at = 0; at < tail_start; at += block.size()) {
    block.resize(std::min(block_size, tail_start - at));
    file.read(at, block);
    so_far = add_bytes(so_far, block);
  }
  file.read(tail_start, tail);

  Examined found{.whole = add_bytes(so_far, tail)};
  if (tail_start == 0) return found;
  const Checksum unsealed = add_bytes(so_far, ByteView{tail}.last(png_end_size));
  if (std::ranges::equal(ByteView{tail}.first(png_seal_size), png_seal(unsealed))) {
    found.sealed = unsealed;
  }
  return found;
}

Examined examine(ByteView contents) {
  const std::string_view text = text_of(contents);
  Examined found{.whole = checksum_of(contents)};
  if (text.empty()) return found;
  const std::size_t last_line = line_start(text, text.size() - 1);
  if (!trim(text.substr(last_line)).empty() || text.size() - last_line < checksum_bits) {
    examine_comment(text, found);
  } else if (const Checksum before = checksum_of(contents.first(last_line));
             checksum_of(contents.subspan(last_line)) == checksum_of(bytes_of(json_seal(before)))) {
    found.sealed = before;
  }
  return found;
}

}  // namespace edkit
