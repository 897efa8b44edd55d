#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/ids.hpp"

namespace skirmish {

enum class Attitude : std::uint8_t { neutral, friendly, aggressive };
constexpr std::array<std::string_view, 3> choices(Attitude /*tag*/) {
  return {"neutral", "friendly", "aggressive"};
}

/// The factions that a neighbour query looks for.
class FactionFilter {
 public:
  /// The neighbour index has this many planes. Factions beyond them share the last.
  static constexpr std::size_t planes = 6;
  [[nodiscard]] static constexpr std::size_t plane_of(FactionId faction) {
    return faction < planes ? faction : planes - 1;
  }

  explicit FactionFilter(std::size_t factions = 0) : wanted_(factions) {}

  void make_room(std::size_t factions) { wanted_.resize(factions); }
  void add(FactionId faction) {
    wanted_[faction] = 1;
    plane_bits_ |= 1U << plane_of(faction);
    shares_a_plane_ |= plane_of(faction) == planes - 1;
  }
  [[nodiscard]] bool contains(FactionId faction) const { return wanted_[faction] != 0; }
  [[nodiscard]] unsigned plane_bits() const { return plane_bits_; }
  [[nodiscard]] bool shares_a_plane() const { return shares_a_plane_; }

 private:
  std::vector<std::uint8_t> wanted_;
  unsigned plane_bits_ = 0;
  bool shares_a_plane_ = false;
};

/// Who regards whom how. Attitudes are one-way, and a faction is friendly to itself.
class Factions {
 public:
  Factions() = default;
  explicit Factions(std::vector<std::string> names);

  /// Adds one that is neutral to all.
  FactionId add(std::string name);
  /// Each pair is set at most once.
  void set(FactionId from, FactionId toward, Attitude attitude);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] FactionId count() const { return static_cast<FactionId>(names_.size()); }

  /// Those that `faction` attacks.
  [[nodiscard]] const FactionFilter& enemies(FactionId faction) const { return enemies_[faction]; }
  /// Those that attack `faction`.
  [[nodiscard]] const FactionFilter& threats(FactionId faction) const { return threats_[faction]; }
  /// Those that `faction` helps, itself included.
  [[nodiscard]] const FactionFilter& friends(FactionId faction) const { return friends_[faction]; }
  [[nodiscard]] const FactionFilter& everyone() const { return everyone_; }

  /// Whether it attacks, or is attacked by, any faction.
  [[nodiscard]] bool takes_part(FactionId faction) const {
    return (enemies(faction).plane_bits() | threats(faction).plane_bits()) != 0;
  }

 private:
  std::vector<std::string> names_;
  std::vector<FactionFilter> enemies_;
  std::vector<FactionFilter> threats_;
  std::vector<FactionFilter> friends_;
  FactionFilter everyone_;
};

}  // namespace skirmish
