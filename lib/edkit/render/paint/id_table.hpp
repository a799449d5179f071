#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace edkit::render {

/// A hash table from three words to a number. Every cell of a map needs several lookups, so the
/// table uses open addressing.
class IdTable {
 public:
  using Key = std::array<std::uint32_t, 3>;
  static constexpr std::uint32_t none = UINT32_MAX;

  std::uint32_t find(Key key) const { return slots_[slot_of(key)].id; }

  /// If the key is new, `make` gives its number. `make` must not change this table.
  template <class Make>
  std::uint32_t find_or_add(Key key, Make make) {
    Slot& slot = slots_[slot_of(key)];
    if (slot.id != none) return slot.id;
    const std::uint32_t id = make();
    slot = {key, id};
    if (2 * ++count_ > slots_.size()) grow();
    return id;
  }

  std::size_t size() const { return count_; }

 private:
  struct Slot {
    Key key{};
    std::uint32_t id = none;
  };

  /// Where the key is, or the free slot where it would go.
  std::size_t slot_of(Key key) const {
    const std::uint64_t hash = (key[0] * 0x9E3779B97F4A7C15U) + (key[1] * 0xC2B2AE3D27D4EB4FU) +
                               (key[2] * 0x165667B19E3779F9U);
    for (std::size_t index = hash >> shift_;; index = (index + 1) & (slots_.size() - 1)) {
      const auto& [other, id] = slots_[index];
      if ((other[0] == key[0] && other[1] == key[1] && other[2] == key[2]) || id == none) {
        return index;
      }
    }
  }

  [[gnu::noinline]] void grow() {
    shift_ -= 2;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (slot.id != none) slots_[slot_of(slot.key)] = slot;
    }
  }

  static constexpr unsigned first_bits = 8;

  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << first_bits);
  unsigned shift_ = 64 - first_bits;
  std::size_t count_ = 0;
};

}  // namespace edkit::render
