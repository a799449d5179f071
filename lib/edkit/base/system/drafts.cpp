#include "edkit/base/system/drafts.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "edkit/base/limits.hpp"
#include "edkit/base/system/descriptor.hpp"
#include "edkit/base/text.hpp"

namespace edkit {
namespace {

namespace fs = std::filesystem;

bool same_contents(const Path& first, const Path& second) {
  if (!os::may_read(second)) return false;
  const Descriptor file{first, Descriptor::Mode::read};
  const Descriptor other{second, Descriptor::Mode::read};
  bool is_same = file.size() == other.size();
  if (!is_same) return false;
  Bytes other_block;
  for_each_block(file, [&](std::uint64_t at, const Bytes& block) {
    other_block.resize(block.size());
    other.read(at, other_block);
    is_same = is_same && block == other_block;
  });
  return is_same;
}

class SiblingFile final : public Draft {
 public:
  SiblingFile(const Path& path, DraftFiles& drafts)
      : path_(path), target_(os::link_target(path)), drafts_(&drafts) {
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
  ~SiblingFile() override {
    // Windows keeps a file while it is open.
    file_ = {};
    const std::scoped_lock lock{drafts_->mutex};
    std::error_code gone;
    if (drafts_->names.erase(sibling_.string()) > 0) fs::remove(sibling_.system(), gone);
  }

  void write(ByteView bytes) override {
    writing(path_, [&] { file_.write(bytes); });
  }
  void close() override {
    writing(path_, [&] { file_.close(); });
  }

  bool publish(Unchanged unchanged) override {
    return writing(path_, [&] {
      if (unchanged == Unchanged::keep && same_contents(sibling_, target_)) return false;
      const std::scoped_lock lock{drafts_->mutex};
      os::rename(sibling_, target_);
      drafts_->names.erase(std::exchange(sibling_, {}).string());
      return true;
    });
  }

 private:
  void create_sibling() {
    constexpr std::size_t longest_stem = 100;  // leaves room for the rest within NAME_MAX
    const std::string stem{start_of(target_.filename().string(), longest_stem)};
    const std::scoped_lock lock{drafts_->mutex};
    for (unsigned attempt = 0; !file_; ++attempt) {
      sibling_ =
          target_.parent_path() / fmt::format(".{}.{}-{}.tmp", stem, os::process_id(), attempt);
      try {
        file_ = Descriptor{sibling_, Descriptor::Mode::create};
      } catch (const std::system_error& error) {
        if (error.code() != std::errc::file_exists) throw;
      }
    }
    drafts_->names.insert(sibling_.string());
  }

  Path path_;
  Path target_;
  Path sibling_;
  Descriptor file_;
  DraftFiles* drafts_;
};

class SpooledStream final : public Draft {
 public:
  explicit SpooledStream(Path path) : path_(std::move(path)) {}

  void write(ByteView bytes) override {
    if (!overflow_ && head_.size() + bytes.size() <= limits::mebibyte) {
      append(head_, bytes);
      return;
    }
    writing(path_, [&] {
      if (!overflow_) overflow_ = Descriptor::scratch();
      overflow_.write(bytes);
    });
  }

  void close() override {}

  bool publish(Unchanged /*unchanged*/) override {
    writing(path_, [&] {
      Descriptor stream = path_ == "-" ? Descriptor::duplicate(os::Stream::output)
                                       : Descriptor{path_, Descriptor::Mode::append};
      stream.write(head_);
      if (overflow_)
        for_each_block(overflow_, [&](std::uint64_t, const Bytes& block) { stream.write(block); });
      stream.close();
    });
    return true;
  }

 private:
  Path path_;
  Bytes head_;
  Descriptor overflow_;  // keeps a large picture out of memory
};

}  // namespace

std::unique_ptr<Draft> draft_of_file(const Path& path, DraftFiles& drafts) {
  return writing(path, [&] { return std::make_unique<SiblingFile>(path, drafts); });
}

std::unique_ptr<Draft> draft_of_stream(const Path& path) {
  return std::make_unique<SpooledStream>(path);
}

}  // namespace edkit
