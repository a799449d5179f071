#include <unzip.h>

#include <algorithm>
#include <array>
#include <utility>

#include "edkit/base/diagnostics.hpp"
#include "edkit/promotion/project.hpp"

namespace edkit::promotion {
namespace {

/// Opens bytes in memory with minizip, which reads through functions that the caller gives it.
class Unzipper {
 public:
  Unzipper(ByteView bytes, const Location& where) : bytes_(bytes) {
    zlib_filefunc64_def functions{
        .zopen64_file = [](void* self, const void* /*name*/, int /*mode*/) { return self; },
        .zread_file = on_read,
        .ztell64_file = [](void* self, void* /*stream*/) -> ZPOS64_T { return of(self).position_; },
        .zseek64_file = on_seek,
        .zclose_file = [](void* /*self*/, void* /*stream*/) { return 0; },
        .zerror_file = [](void* /*self*/, void* /*stream*/) { return 0; },
        .opaque = this};
    zip_ = unzOpen2_64("", &functions);
    if (zip_ != nullptr) return;
    throw InputError(where, "pmp-syntax", "{}",
                     text_of(bytes).starts_with("PK")
                         ? "the project is damaged or cut short"
                         : "this is not a Pro Motion NG project, which is a zip archive");
  }
  Unzipper(const Unzipper&) = delete;
  Unzipper& operator=(const Unzipper&) = delete;
  ~Unzipper() { unzClose(zip_); }

  unzFile get() const { return zip_; }

 private:
  static Unzipper& of(void* self) { return *static_cast<Unzipper*>(self); }

  static uLong on_read(void* self, void* /*stream*/, void* into, uLong wanted) {
    const ByteView rest = of(self).bytes_.subspan(of(self).position_);
    const std::size_t count = std::min<std::size_t>(wanted, rest.size());
    std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(into));
    of(self).position_ += count;
    return static_cast<uLong>(count);
  }

  static long on_seek(void* self, void* /*stream*/, ZPOS64_T offset, int origin) {
    const std::size_t size = of(self).bytes_.size();
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += of(self).position_;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += size;
    if (offset > size) return -1;
    of(self).position_ = offset;
    return 0;
  }

  ByteView bytes_;
  std::size_t position_ = 0;
  unzFile zip_ = nullptr;
};

}  // namespace

Archive::Archive(Bytes bytes, Location where) : bytes_(std::move(bytes)), where_(std::move(where)) {
  const Unzipper zip{bytes_, where_};
  for (int status = unzGoToFirstFile(zip.get()); status == UNZ_OK;
       status = unzGoToNextFile(zip.get())) {
    std::array<char, 256> name{};
    unz_file_info64 info{};
    unz64_file_pos place{};
    unzGetCurrentFileInfo64(zip.get(), &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
    unzGetFilePos64(zip.get(), &place);
    // The offset is signed in minizip-ng.
    const auto offset = static_cast<std::uint64_t>(place.pos_in_zip_directory);
    members_[name.data()] = {info.uncompressed_size, offset, place.num_of_file};
  }
}

const Archive::Member& Archive::find(std::string_view member) const {
  if (const auto found = members_.find(member); found != members_.end()) return found->second;
  throw InputError(where_, "pmp-syntax", "the project lacks its part '{}'", member);
}

Bytes Archive::read(std::string_view member) const {
  const Member& wanted = find(member);
  const Unzipper zip{bytes_, where_};
  using Offset = decltype(unz64_file_pos::pos_in_zip_directory);
  const unz64_file_pos place{static_cast<Offset>(wanted.offset), wanted.number};
  Bytes contents(wanted.size);
  const auto size = static_cast<unsigned>(contents.size());
  // Closing checks the CRC.
  if (unzGoToFilePos64(zip.get(), &place) != UNZ_OK || unzOpenCurrentFile(zip.get()) != UNZ_OK ||
      std::cmp_not_equal(unzReadCurrentFile(zip.get(), contents.data(), size), size) ||
      unzCloseCurrentFile(zip.get()) != UNZ_OK) {
    throw InputError(where_, "pmp-syntax", "the project's part '{}' is damaged", member);
  }
  return contents;
}

}  // namespace edkit::promotion
