#include <fmt/core.h>

#include <algorithm>

#include "core/games/mu/init/fight.hpp"
#include "core/games/trial.hpp"

namespace skirmish::init {
namespace {

class PartyFinder {
 public:
  PartyFinder(const Trial& trial, MuFight& fight) : trial_(trial), fight_(fight) {}

  Party settle() {
    party_.has_priestesses = fight_.has_priestesses;
    std::string why = fight_.origin.level ? "" : "; --level sets another";
    if (fight_.origin.level) {
      party_.level = *fight_.origin.level;
    } else if (fight_.level) {
      settle_level_to_survive(*fight_.level);
    } else {
      why = settle_level_to_win(why);
    }
    if (party_.level > highest_mu_level)
      why += ". Levels above 400 stand for master levels and better gear";
    fight_.notes.push_back(fmt::format("The party's level is {}{}.", party_.level, why));
    if (!fight_.has_end) return party_;
    if (!fight_.origin.level && wins(party_)) settle_potions();
    tell_outcome();
    return party_;
  }

 private:
  static constexpr int seeds = 3;
  static constexpr int with_resets = 1000;
  static constexpr int for_a_raid = 5000;  // Some bosses are meant for more than five players.

  [[nodiscard]] Trial::Outcome outcome(const Party& party, int runs) const {
    return trial_.run("party", runs, {}, party_types(party));
  }

  /// One seed is enough to tell most parties that are too weak.
  [[nodiscard]] bool wins(const Party& party) const {
    return outcome(party, 1).wins == 1 && outcome(party, seeds).wins == seeds;
  }

  [[nodiscard]] bool wins_with(int Party::*figure, std::int64_t value) const {
    Party party = party_;
    party.*figure = static_cast<int>(value);
    return wins(party);
  }

  void settle_level_to_survive(int first) {
    party_.level = first;
    while (!fight_.has_end && party_.level < with_resets && outcome(party_, 1).losses > 0)
      party_.level = std::min(party_.level + party_.level / 4 + 1, with_resets);
  }

  /// Returns how it chose, which ends in `advice` if it wins.
  std::string settle_level_to_win(const std::string& advice) {
    const auto is_enough = [&](std::int64_t level) { return wins_with(&Party::level, level); };
    const bool is_a_raid = !is_enough(with_resets);
    if (is_a_raid && !is_enough(for_a_raid)) {
      party_.level = highest_mu_level;
      return fmt::format("; it doesn't win for sure even at level {}", for_a_raid);
    }
    const auto lowest =
        static_cast<int>(is_a_raid ? least_enough(with_resets, for_a_raid, is_enough)
                                   : least_enough(1, with_resets, is_enough));
    party_.level = lowest + lowest / 10;
    return fmt::format(", {}the lowest at which it wins{}",
                       party_.level > lowest ? "a tenth above " : "", advice);
  }

  /// With potions to spare it would outlast any boss, whatever that boss's life.
  void settle_potions() {
    const auto fewest = static_cast<int>(least_enough(
        1, party_.potions, [&](std::int64_t count) { return wins_with(&Party::potions, count); }));
    const int spare = std::min(fewest + fewest / 4 + 1, party_.potions);
    party_.potions = wins_with(&Party::potions, spare) ? spare : fewest;
    fight_.notes.push_back(fmt::format(
        "Each member has {} potion{}, with few to spare, so that a longer fight can be lost.",
        party_.potions, party_.potions == 1 ? "" : "s"));
  }

  void tell_outcome() {
    const Trial::Outcome result = outcome(party_, seeds);
    std::string note = fmt::format("Of the seeds 1..{} it wins {} and loses {}.", seeds,
                                   result.wins, result.losses);
    if (result.draws > 0)
      note += fmt::format(" It is a draw in {}, as nobody survives.", result.draws);
    if (result.timeouts > 0)
      note += fmt::format(" It is a timeout in {}, as {}.", result.timeouts, result.stalemate);
    fight_.notes.push_back(note);
  }

  const Trial& trial_;
  MuFight& fight_;
  Party party_;
};

}  // namespace

Party settle_party(const Trial& trial, MuFight& fight) {
  return PartyFinder(trial, fight).settle();
}

}  // namespace skirmish::init
