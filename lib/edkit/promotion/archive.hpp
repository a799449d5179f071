#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "edkit/base/bytes.hpp"
#include "edkit/base/location.hpp"

namespace edkit::promotion {

/// A zip archive in memory. A fault in it is the `InputError` `pmp-syntax`. Safe to share between
/// threads.
class Archive {
 public:
  Archive(Bytes bytes, Location where);

  bool has(std::string_view member) const { return members_.contains(member); }
  /// The size that the archive states, which is all that `read` will unpack.
  std::uint64_t size_of(std::string_view member) const { return find(member).size; }
  Bytes read(std::string_view member) const;

 private:
  struct Member {
    std::uint64_t size = 0;
    // Its place in the archive's directory.
    std::uint64_t offset = 0;
    std::uint64_t number = 0;
  };

  const Member& find(std::string_view member) const;

  Bytes bytes_;
  Location where_;
  std::map<std::string, Member, std::less<>> members_;
};

}  // namespace edkit::promotion
