#include "core/models/hate/hate_list.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/wide.hpp"

namespace skirmish::hate {
namespace {

constexpr std::int64_t most_hate = 1'000'000'000'000'000'000;

std::int64_t bounded(Wide hate) {
  return static_cast<std::int64_t>(std::clamp<Wide>(hate, 1, most_hate));
}

/// The order of target choice: the least is first.
struct Rank {
  bool out_of_reach;
  bool immune;
  bool controlled;
  std::int64_t minus_hate;
  std::int64_t hp;
  int gap;
  int level;
  std::size_t place;
  UnitId unit;

  [[nodiscard]] auto key() const {
    return std::tie(out_of_reach, immune, controlled, minus_hate, hp, gap, level, place);
  }
  bool operator<(const Rank& other) const { return key() < other.key(); }
};

/// Whether none of the monster's attacks could harm the unit.
bool is_immune_to_all(const World& world, const TypeConfig& type_config, UnitId unit) {
  return std::ranges::none_of(type_config.priorities.rules, [&](const SkillRule& rule) {
    return rule.skill->is_attack() && !world.is_proof_against(unit, *rule.skill);
  });
}

Symbol what_parts(const Config& config, const Rank& first, const Rank& second) {
  if (first.minus_hate < second.minus_hate) return config.reasons.most_hate;
  if (first.out_of_reach != second.out_of_reach) return config.reasons.within_reach;
  if (first.immune != second.immune) return config.reasons.not_immune;
  if (first.controlled != second.controlled) return config.key_reasons.not_controlled;
  if (first.hp != second.hp) return config.reasons.lowest_hp;
  if (first.gap != second.gap) return config.reasons.nearest;
  return first.level != second.level ? config.reasons.lowest_level : config.reasons.earlier_rank;
}

Verdict judge(const Config& config, const World& world, UnitId self, UnitId current,
              const HateList& list, std::span<const Rank> ranks) {
  const TypeConfig& type_config = *config.of(world.type_id(self));
  const auto available = [&](UnitId unit) {
    const auto found = std::ranges::find(ranks, unit, &Rank::unit);
    return found != ranks.end() && !found->out_of_reach && found->immune == ranks[0].immune &&
                   found->controlled == ranks[0].controlled
               ? &*found
               : nullptr;
  };
  if (ranks[0].out_of_reach) return {{}, config.reasons.unreachable};
  const auto taunt = std::find_if(list.taunts.rbegin(), list.taunts.rend(), [&](const auto& each) {
    return available(each.unit) != nullptr;
  });
  if (taunt != list.taunts.rend()) return {taunt->unit, config.reasons.taunted};
  if (const Rank* held = type_config.melee_margin > 0 ? available(current) : nullptr;
      held != nullptr && held != ranks.data()) {
    for (const Rank* challenger = ranks.data(); challenger != held; ++challenger) {
      const bool in_melee =
          within(world.tile(self), world.tile(challenger->unit), type_config.melee_range);
      const int margin = in_melee ? type_config.melee_margin : type_config.ranged_margin;
      if (Wide{-challenger->minus_hate} * 100 > Wide{-held->minus_hate} * margin)
        return {challenger->unit, config.reasons.most_hate};
    }
    return {current, config.reasons.within_margin};
  }
  const Rank& most_hated = *std::ranges::min_element(ranks, {}, &Rank::minus_hate);
  if (&most_hated != ranks.data()) return {ranks[0].unit, what_parts(config, ranks[0], most_hated)};
  return {ranks[0].unit,
          ranks.size() > 1 ? what_parts(config, ranks[0], ranks[1]) : config.reasons.most_hate};
}

/// The list's entries in the order of target choice. They last until the next call.
std::span<const Rank> ranks_of(const Config& config, const World& world, UnitId self,
                               const HateList& list, Reach& reach) {
  const TypeConfig& type_config = *config.of(world.type_id(self));
  thread_local Scratch<Rank> scratch;
  const std::span ranks(scratch.room_for(list.entries.size()), list.entries.size());
  for (std::size_t place = 0; const auto& [unit, hate] : list.entries) {
    ranks[place] = {
        !reach.has(unit),
        type_config.turns_from_immune && is_immune_to_all(world, type_config, unit),
        type_config.turns_from_controlled && (world.stunned(unit) || world.afraid(unit)),
        -hate,
        world.hp(unit),
        squared_distance(world.tile(self), world.tile(unit)),
        world.type(unit).level,
        place,
        unit};
    ++place;
  }
  if (!std::is_sorted(ranks.begin(), ranks.end())) std::sort(ranks.begin(), ranks.end());
  return ranks;
}

/// Sorts the list, and chooses from it. A lone enemy within reach needs no ranking.
[[gnu::always_inline]] inline Verdict choose(const Config& config, const World& world, UnitId self,
                                             UnitId current, HateList& list, Reach& reach) {
  if (const UnitId only = list.entries[0].unit;
      list.entries.size() == 1 && list.taunts.empty() && reach.has(only))
    return {only, config.reasons.most_hate, true};
  const std::span<const Rank> ranks = ranks_of(config, world, self, list, reach);
  for (std::size_t i = 0; i < ranks.size(); ++i)
    list.entries[i] = {ranks[i].unit, -ranks[i].minus_hate};
  Verdict verdict = judge(config, world, self, current, list, ranks);
  verdict.reaches_all = !ranks.back().out_of_reach;
  return verdict;
}

void show_ranks(const Config& config, const World& world, std::span<const Rank> ranks,
                const Verdict& verdict, Deliberation& trace) {
  const bool by_order = verdict.target == ranks[0].unit && verdict.reason != config.reasons.taunted;
  for (const Rank& rank : ranks) {
    const Symbol rule = by_order ? what_parts(config, ranks[0], rank) : verdict.reason;
    trace.candidates.push_back({"target",
                                world.name(rank.unit),
                                rank.unit,
                                {{"hate", -rank.minus_hate},
                                 {"life", rank.hp},
                                 {"squared distance", rank.gap},
                                 {"level", rank.level},
                                 {"earlier rank", static_cast<std::int64_t>(rank.place) + 1}},
                                {},
                                rank.unit == verdict.target
                                    ? "chosen"
                                    : "lost by the rule " + world.scenario().symbols.name(rule)});
  }
}

}  // namespace

void HateList::add(UnitId unit, std::int64_t amount) {
  const HateEntry* found = find(unit);
  HateEntry& entry = found != nullptr ? entries[static_cast<std::size_t>(found - entries.begin())]
                                      : entries.emplace_back(HateEntry{unit});
  entry.hate = bounded(Wide{entry.hate} + amount);
}

std::span<const UnitId> HateList::by_hate() const {
  thread_local std::vector<const HateEntry*> sorted;
  thread_local std::vector<UnitId> units;
  sorted.clear();
  for (const HateEntry& entry : entries) sorted.push_back(&entry);
  std::ranges::sort(sorted, {},
                    [](const HateEntry* entry) { return std::pair(-entry->hate, entry); });
  units.clear();
  for (const HateEntry* entry : sorted) units.push_back(entry->unit);
  return units;
}

void HateList::scale(UnitId unit, int percent) {
  const auto found = std::ranges::find(entries, unit, &HateEntry::unit);
  if (found == entries.end()) return;
  found->hate = bounded(Wide{found->hate} * percent / 100);
  if (percent == 0) entries.erase(found);
}

void HateList::decay(Chance share, std::int64_t points) {
  for (HateEntry& entry : entries)
    entry.hate = bounded(Wide{entry.hate} * (certain - share) / certain - points);
}

std::int64_t HateList::transfer(UnitId from, UnitId to, int percent) {
  const auto moved = static_cast<std::int64_t>(Wide{find(from)->hate} * percent / 100);
  add(from, -moved);
  add(to, moved);
  return moved;
}

void HateList::taunt(UnitId unit, Tick until) {
  add(unit, 0);
  std::ranges::find(entries, unit, &HateEntry::unit)->hate =
      std::ranges::max(entries, {}, &HateEntry::hate).hate;
  taunts.erase_if([&](const Taunt& old) { return old.until <= until && old.unit == unit; });
  taunts.push_back({unit, until});
}

void HateList::clear() {
  entries.clear();
  taunts.clear();
  checked_at = resets_at = 0;
}

Verdict refresh(const Config& config, Thinker& thinker, UnitId self, UnitId current, HateList& list,
                Reach& reach) {
  const World& world = thinker.world();
  std::vector<Rank> shown;  // As they are before the choice sorts the list.
  if (thinker.trace() != nullptr) [[unlikely]]
    std::ranges::copy(ranks_of(config, world, self, list, reach), std::back_inserter(shown));
  const Verdict verdict = choose(config, world, self, current, list, reach);
  if (!shown.empty()) show_ranks(config, world, shown, verdict, *thinker.trace());
  return verdict;
}

}  // namespace skirmish::hate
