#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/big_vector.hpp"
#include "core/base/ids.hpp"

namespace skirmish::engine {

/// A timing wheel of units. Entries are reminders, not state: one can't be withdrawn, so whoever
/// takes it checks that the unit is still due.
class TimerWheel {
 public:
  /// `tick` is one that has not been taken yet.
  void add(UnitId unit, Tick tick) {
    if (tick == never) return;
    std::uint32_t& head = heads_[slot(tick)];
    if (head == 0 || blocks_[head].size == block_size) head = new_block(head);
    Block& block = blocks_[head];
    block.entries[block.size++] = {unit, tick};
  }

  /// False only if `take` would find nothing.
  [[nodiscard]] bool may_have(Tick now) const { return heads_[slot(now)] != 0; }

  /// Calls `visit` for each entry of this tick, in arbitrary order.
  void take(Tick now, auto&& visit) {
    for (std::uint32_t at = std::exchange(heads_[slot(now)], 0); at != 0;) {
      for (std::size_t i = 0; i < blocks_[at].size; ++i) {
        const Reminder entry = blocks_[at].entries[i];
        if (entry.tick == now) {
          visit(entry.unit);
        } else {
          add(entry.unit, entry.tick);  // For a later turn of the wheel.
        }
      }
      const std::uint32_t emptied = std::exchange(at, blocks_[at].next);
      blocks_[emptied].next = std::exchange(spare_, emptied);
    }
  }

 private:
  static constexpr std::size_t slots = 256;
  static constexpr std::size_t block_size = 31;

  struct Reminder {
    UnitId unit;
    Tick tick = 0;
  };
  // Slots share one pool of blocks, so memory follows the number of entries.
  struct Block {
    std::array<Reminder, block_size> entries;
    std::uint32_t size = 0;
    std::uint32_t next = 0;
  };

  static std::size_t slot(Tick tick) { return static_cast<std::size_t>(tick) % slots; }

  [[gnu::noinline]] std::uint32_t new_block(std::uint32_t next) {
    if (spare_ == 0) {
      spare_ = static_cast<std::uint32_t>(std::max<std::size_t>(blocks_.size(), 1));
      blocks_.resize(spare_ + 1);
    }
    const std::uint32_t block = spare_;
    spare_ = blocks_[block].next;
    blocks_[block].size = 0;
    blocks_[block].next = next;
    return block;
  }

  std::array<std::uint32_t, slots> heads_{};
  BigVector<Block> blocks_;  // Block 0 stands for none.
  std::uint32_t spare_ = 0;
};

}  // namespace skirmish::engine
