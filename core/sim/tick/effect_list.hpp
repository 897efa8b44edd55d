#pragma once

#include <algorithm>
#include <span>

#include "core/base/big_vector.hpp"
#include "core/scenario/effect.hpp"

namespace skirmish {

/// A tick's effects. Most are blows that only name their parties, and take a quarter of the room.
class EffectList {
 public:
  /// What all effects have.
  struct Head {
    UnitId source;
    UnitId target;
    Symbol name;
    std::uint32_t kind_and_whole;

    [[nodiscard]] EffectKind kind() const {
      return static_cast<EffectKind>(kind_and_whole % kinds);
    }
    /// The number of the whole effect, from 1; or 0 if this is all of it.
    [[nodiscard]] std::size_t whole() const { return kind_and_whole / kinds; }
  };

  [[nodiscard]] std::span<const Head> heads() const { return heads_; }
  [[nodiscard]] bool empty() const { return heads_.empty(); }
  [[nodiscard]] Effect operator[](std::size_t index) const {
    const Head& head = heads_[index];
    return head.whole() != 0 ? wholes_[head.whole() - 1]
                             : Effect{head.kind(), head.source, head.target, head.name};
  }
  /// Whether any is of these kinds, or of one between them.
  [[nodiscard]] bool has_any(EffectKind first, EffectKind last) const {
    return (kinds_ & (2 * bit_of(last) - bit_of(first))) != 0;
  }
  /// Whether any is due later than this.
  [[nodiscard]] bool has_later(Tick now) const {
    return std::ranges::any_of(wholes_, [&](const Effect& effect) { return effect.due > now; });
  }

  [[gnu::always_inline]] void push_back(const Effect& effect) {
    const bool plain = effect == Effect{effect.kind, effect.source, effect.target, effect.name};
    kinds_ |= bit_of(effect.kind);
    if (!plain) wholes_.push_back(effect);
    const std::size_t whole = plain ? 0 : wholes_.size();
    if (whole >= std::numeric_limits<std::uint32_t>::max() / kinds) throw std::bad_alloc();
    heads_.push_back(
        {effect.source, effect.target, effect.name,
         static_cast<std::uint32_t>(whole * kinds + static_cast<std::size_t>(effect.kind))});
  }
  void swap(EffectList& other) noexcept {
    std::swap(kinds_, other.kinds_);
    heads_.swap(other.heads_);
    wholes_.swap(other.wholes_);
  }
  void clear() {
    kinds_ = 0;
    recycle(heads_);
    recycle(wholes_);
  }

 private:
  static constexpr std::uint32_t kinds = 32;
  static_assert(choices(EffectKind{}).size() <= kinds);

  static std::uint32_t bit_of(EffectKind kind) { return 1U << static_cast<unsigned>(kind); }

  std::uint32_t kinds_ = 0;
  BigVector<Head> heads_;
  BigVector<Effect> wholes_;
};

}  // namespace skirmish
