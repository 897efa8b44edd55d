#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>

// The numbers by which the tables name routines of the game's code.
namespace skirmish::pet {

/// Values of `srvdofunc`.
namespace routine {
enum : int {
  none = 0,
  attack = 1,
  bash = 2,
  inner_sight = 6,
  jab = 7,
  frenzy = 9,
  decoy = 15,
  valkyrie = 16,
  charged_bolt = 17,
  self_buff = 18,
  inferno = 19,
  static_field = 20,
  enchant = 25,
  teleport = 27,
  curse = 30,
  skeleton = 31,
  charge_up = 34,
  blade_sentinel = 44,
  sentry = 45,
  shadow = 49,
  corpse_explosion = 55,
  golem = 56,
  iron_golem = 57,
  bone_wall = 60,
  bone_prison = 62,
  friendly_aura = 65,
  hostile_aura = 66,
  freezing_aura = 81,
  monster_inferno = 95,
  monster_teleport = 98,
  monster_frenzy = 109,
  hireling_missile = 110,
  raven = 114,
  vine = 115,
  druid_summon = 119,
  wake_of_fire = 125,
  vine_attack = 130,
  fenris_rage = 137,
  hydra = 144,
  mage_missile = 149,
  health_link = 162,
  cleave = 164,
};
}  // namespace routine

/// Values of `srvstfunc`, which runs as an action begins.
namespace start_routine {
enum : int { bash = 32, berserk = 39, double_swing = 68 };
}  // namespace start_routine

/// Values of a missile's `pSrvDoFunc`, `pSrvHitFunc` and `pSrvDmgFunc`.
namespace flight_routine {
enum : int { plain = 1, blade = 20, trail = 26, wake = 31 };
}  // namespace flight_routine
namespace hit_routine {
enum : int {
  none = 0,
  burst = 1,
  leave_missiles = 4,
  freezing_burst = 13,
  blade = 37,
  fading = 50
};
}  // namespace hit_routine
namespace damage_routine {
enum : int { none = 0, convert = 1, freeze = 4 };
}  // namespace damage_routine

[[nodiscard]] inline bool is_among(int value, std::initializer_list<int> values) {
  return std::ranges::count(values, value) > 0;
}

[[nodiscard]] inline bool is_aura_routine(int number) {
  return is_among(number, {routine::friendly_aura, routine::hostile_aura, routine::freezing_aura});
}

/// Whether it fires the missile in `srvmissilea`.
[[nodiscard]] inline bool is_firing_routine(int number) {
  return is_among(number, {routine::charged_bolt, routine::inferno, routine::monster_inferno,
                           routine::hireling_missile, routine::wake_of_fire, routine::vine_attack,
                           routine::mage_missile});
}

/// Whether a `srvstfunc` only checks that the skill can be used, or does what is simulated.
[[nodiscard]] bool is_simulated_start(int number);

/// For a routine that is not simulated: its column and number, and what the game does by it, as in
/// `srvdofunc 22 (which in the game fires a ring of missiles)`.
[[nodiscard]] std::string describe_routine(const std::string& column, int number);

}  // namespace skirmish::pet
