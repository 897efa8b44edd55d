#include "core/models/pet/params.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish::pet {
namespace {

struct Parameter {
  const char* key;
  const char* column;
  int Params::*member;
  Range range;
  std::vector<std::string> names = {};  // For its values, from 0.
};

const std::vector<Parameter>& parameters() {
  constexpr Range size{0, 32'767};
  constexpr Range bonus{-32'768, 32'767};
  const auto texts = [](const auto& names) {
    return std::vector<std::string>(names.begin(), names.end());
  };
  static const std::vector<Parameter> all{
      {"leash_distance", "aip1", &Params::leash_distance, size},
      {"warp_distance", "aip1(N)", &Params::warp_distance, size},
      {"close_velocity_bonus", "aip1(H)", &Params::close_velocity_bonus, bonus},
      {"wander_chance", "aip2", &Params::wander_chance, {0, 100}},
      {"swarm_cutoff", "aip2(N)", &Params::swarm_cutoff, size},
      {"behavior_flags", "aip2(H)", &Params::behavior_flags, size},
      {"gather_type", "aip3", &Params::gather_type, {0, 2}, {"monstats", "all", "all_with_items"}},
      {"allow_skill_bonuses", "aip3(N)", &Params::allow_skill_bonuses, {0, 1}},
      {"choose_type", "aip3(H)", &Params::choose_type, {0, 1}, {"highest", "roll"}},
      {"mode_attack_mode", "aip4", &Params::mode_attack_mode, {0, 15}, texts(mode_codes)},
      {"mode_attack_type", "aip4(N)", &Params::mode_attack_type, {0, 13}, texts(choices(AiType{}))},
      {"mode_attack_bonus", "aip4(H)", &Params::mode_attack_bonus, bonus},
      {"melee_min", "aip5", &Params::melee_min, size},
      {"melee_max", "aip5(N)", &Params::melee_max, size},
      {"melee_bonus", "aip5(H)", &Params::melee_bonus, bonus},
      {"ranged_min", "aip6", &Params::ranged_min, size},
      {"ranged_max", "aip6(N)", &Params::ranged_max, size},
      {"ranged_bonus", "aip6(H)", &Params::ranged_bonus, bonus},
      {"random_bonus", "aip7", &Params::random_bonus, size},
      {"progressive_bonus", "aip7(N)", &Params::progressive_bonus, bonus},
  };
  return all;
}

}  // namespace

Params params_of(const Row& monster, Rows& rows) {
  Params params;
  for (const Parameter& parameter : parameters()) {
    const int cell = monster[parameter.column];
    const auto value =
        static_cast<int>(std::clamp<std::int64_t>(cell, parameter.range.low, parameter.range.high));
    params.*parameter.member = value;
    if (value == cell) continue;
    rows.warn(monster.where(parameter.column), "out-of-range",
              fmt::format("{} ({}) runs from {} to {}, so {} counts as {}", quote(parameter.column),
                          parameter.key, parameter.range.low, parameter.range.high, cell, value));
  }
  if (params.behavior_flags > (Params::no_priority_targets | Params::always_debuff)) {
    rows.warn(monster.where("aip2(H)"), "out-of-range",
              "\"aip2(H)\" (behavior_flags) has bits other than 1 and 2, which mean nothing");
  }
  return params;
}

void read_params(TableReader& ai, Params& params) {
  for (const Parameter& parameter : parameters()) {
    const Input input = ai[parameter.key];
    int& value = params.*parameter.member;
    if (input.is(Value::Kind::text) && !parameter.names.empty()) {
      value = static_cast<int>(input.one_of(parameter.names, parameter.key));
    } else if (input.is(Value::Kind::boolean) && parameter.member == &Params::allow_skill_bonuses) {
      value = input.flag() ? 1 : 0;
    } else {
      value = input.small(parameter.range, value);
    }
  }
}

std::vector<ParamCell> cells_of(const Params& params) {
  std::vector<ParamCell> cells;
  for (const Parameter& parameter : parameters()) {
    const int value = params.*parameter.member;
    cells.push_back(
        {parameter.key, parameter.column, value,
         parameter.names.empty() ? "" : parameter.names[static_cast<std::size_t>(value)]});
  }
  return cells;
}

}  // namespace skirmish::pet
