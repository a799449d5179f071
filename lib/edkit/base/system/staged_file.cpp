#include "edkit/base/system/staged_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"

namespace edkit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_size = 1 << 16;

/// Calls `use` with each block of the file until it returns false, and returns its last answer.
template <class Use>
bool for_each_block(const Descriptor& file, Use use) {
  Bytes block;
  for (std::uint64_t at = 0, size = file.size(); at < size; at += block.size()) {
    block.resize(std::min<std::uint64_t>(block_size, size - at));
    file.read_at(at, block);
    if (!use(at, block)) return false;
  }
  return true;
}

bool same_contents(const Path& first, const Path& second) {
  if (!os::may_read(second)) return false;
  const Descriptor file{first, Descriptor::Mode::read};
  const Descriptor other{second, Descriptor::Mode::read};
  if (file.size() != other.size()) return false;
  Bytes other_block;
  return for_each_block(file, [&](std::uint64_t at, const Bytes& block) {
    other_block.resize(block.size());
    other.read_at(at, other_block);
    return block == other_block;
  });
}

class SiblingFile final : public StagedFile {
 public:
  explicit SiblingFile(const Path& path) : target_(os::link_target(path)) {
    const fs::file_status old = fs::status(target_.system());
    if (fs::is_directory(old)) throw std::system_error(EISDIR, std::generic_category());
    // A rename needs no right to the file itself, but a write-protected file is meant to stay.
    if (fs::exists(old) && !os::may_write(target_)) {
      throw std::system_error(make_error_code(std::errc::permission_denied));
    }
    create_sibling();
    std::error_code unsupported;
    if (fs::exists(old)) fs::permissions(sibling_.system(), old.permissions(), unsupported);
  }
  ~SiblingFile() override { abandon(); }

  void write(ByteView bytes) override { file_.write(bytes); }
  void close() override { file_.close(); }

  void publish(Unchanged unchanged) override {
    if (unchanged == Unchanged::keep && same_contents(sibling_, target_)) return;
    os::rename(sibling_, target_);
    sibling_ = {};
  }

  void abandon() noexcept override {
    std::error_code gone;
    if (!sibling_.empty()) fs::remove(sibling_.system(), gone);
  }

 private:
  void create_sibling() {
    constexpr std::size_t longest_stem = 100;  // leaves room for the rest within NAME_MAX
    const std::string stem{start_of(target_.filename().string(), longest_stem)};
    for (unsigned attempt = 0; !file_; ++attempt) {
      sibling_ =
          target_.parent_path() / fmt::format(".{}.{}-{}.tmp", stem, os::process_id(), attempt);
      try {
        file_ = Descriptor{sibling_, Descriptor::Mode::create};
      } catch (const std::system_error& error) {
        if (error.code() != std::errc::file_exists) throw;
      }
    }
  }

  Path target_;
  Path sibling_;
  Descriptor file_;
};

class SpooledStream final : public StagedFile {
 public:
  explicit SpooledStream(Path path) : path_(std::move(path)) {}

  void write(ByteView bytes) override {
    if (!overflow_ && head_.size() + bytes.size() > limits::mebibyte) {
      overflow_ = Descriptor::scratch();
    }
    if (overflow_) {
      overflow_.write(bytes);
    } else {
      append(head_, bytes);
    }
  }

  void close() override {}
  void abandon() noexcept override {}

  void publish(Unchanged /*unchanged*/) override {
    Descriptor stream = path_ == "-" ? Descriptor::duplicate(os::Stream::output)
                                     : Descriptor{path_, Descriptor::Mode::append};
    stream.write(head_);
    if (overflow_) {
      for_each_block(overflow_, [&](std::uint64_t /*at*/, const Bytes& block) {
        stream.write(block);
        return true;
      });
    }
    stream.close();
  }

 private:
  Path path_;
  Bytes head_;
  Descriptor overflow_;  // keeps a large picture out of memory
};

}  // namespace

std::unique_ptr<StagedFile> stage_regular_file(const Path& path) {
  return std::make_unique<SiblingFile>(path);
}

std::unique_ptr<StagedFile> stage_stream(const Path& path) {
  return std::make_unique<SpooledStream>(path);
}

}  // namespace edkit
