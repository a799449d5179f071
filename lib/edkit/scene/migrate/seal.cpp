#include "edkit/scene/migrate/seal.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "edkit/base/bytes.hpp"
#include "edkit/base/text.hpp"

namespace edkit::scene {
namespace {

constexpr std::string_view seal_start = "\\ scenec replaces this scene and its list until edited: ";

}  // namespace

std::string checksum_of(std::string_view text) {
  std::string plain{text};
  std::erase(plain, '\r');
  return fmt::format("{:08x}", crc32_z(0, bytes_of(plain).data(), plain.size()));
}

std::string with_seal(std::string_view scene, std::string_view list) {
  return fmt::format("{}{}{} {}\n", scene, seal_start, checksum_of(scene), checksum_of(list));
}

Unedited check_seal(std::string_view sealed_scene, std::string_view list) {
  const std::size_t start = sealed_scene.rfind(seal_start);
  if (start == std::string_view::npos) return {};
  const auto sums = split(trim(sealed_scene.substr(start + seal_start.size())), ' ');
  if (sums.size() != 2 || sums[1].size() != sums[0].size()) return {};
  return {sums[0] == checksum_of(sealed_scene.substr(0, start)), sums[1] == checksum_of(list)};
}

}  // namespace edkit::scene
