#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace edkit {

/// Finds the number of a text in a list that is kept elsewhere; `text_at(number)` reads the list.
/// Unlike `std::unordered_map` it allocates nothing for an entry, so millions cost little.
class TextIndex {
 public:
  template <class TextAt>
  std::optional<std::uint32_t> find(std::string_view text, TextAt text_at) const {
    const Slot& slot = slots_[probe(hash_of(text), text, text_at)];
    return slot.hash != unused ? std::optional{slot.number} : std::nullopt;
  }

  /// The number that `text` has already, or else `next`, under which the caller must list it.
  template <class TextAt>
  std::uint32_t find_or_add(std::string_view text, std::size_t next, TextAt text_at) {
    if (2 * count_ >= slots_.size()) grow();
    const std::uint32_t hash = hash_of(text);
    Slot& slot = slots_[probe(hash, text, text_at)];
    if (slot.hash == unused) {
      slot = {hash, static_cast<std::uint32_t>(next)};
      ++count_;
    }
    return slot.number;
  }

 private:
  static constexpr std::uint32_t unused = 0;

  struct Slot {
    std::uint32_t hash = unused;
    std::uint32_t number = 0;
  };

  static std::uint32_t hash_of(std::string_view text) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text)) | 0x8000'0000;
  }

  /// The slot that holds `text`, or the unused one where it belongs.
  template <class TextAt>
  std::size_t probe(std::uint32_t hash, std::string_view text, TextAt text_at) const {
    std::size_t at = wrap(hash);
    while (slots_[at].hash != unused &&
           (slots_[at].hash != hash || text_at(slots_[at].number) != text)) {
      at = wrap(at + 1);
    }
    return at;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (slot.hash == unused) continue;
      std::size_t at = wrap(slot.hash);
      while (slots_[at].hash != unused) at = wrap(at + 1);
      slots_[at] = slot;
    }
  }

  std::size_t wrap(std::size_t position) const { return position & (slots_.size() - 1); }

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::size_t count_ = 0;
};

}  // namespace edkit
