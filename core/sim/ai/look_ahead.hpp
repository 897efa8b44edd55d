#pragma once

#include <tuple>

#include "core/sim/ai/thinker.hpp"

// Plain loops over units and notices, which also start to load the memory that later steps will
// read. A model only says what it reads: `tables` is a `std::tie` of the tables in which it reads a
// unit's row, and `lists_of(unit)` a `std::tie` of the lists in those rows. Naming too much or too
// little changes the speed, and nothing else.
namespace skirmish {

/// How a unit looks for enemies when it thinks.
enum class Look : std::uint8_t { all_round, for_the_nearest };

namespace engine {

template <class Row>
[[gnu::always_inline]] inline void load_row_soon(const Row& row) {
  load_soon(&row);
  constexpr std::size_t alignment = alignof(Row);
  if constexpr (sizeof row > alignment) load_soon(reinterpret_cast<const char*>(&row + 1) - 1);
}

[[gnu::always_inline]] inline void load_rows_soon(const auto& tables, UnitId unit) {
  std::apply([&](const auto&... table) { (load_row_soon(table[unit]), ...); }, tables);
}

/// Its first and last cache lines, and its second if its entries are wide.
[[gnu::always_inline]] inline void load_list_soon(const auto& list) {
  sizeof(list[0]) > sizeof(UnitId) ? load_entries_soon(list.begin()) : load_soon(list.begin());
  load_soon(list.end());
}

[[gnu::always_inline]] inline void load_lists_soon(const auto& lists) {
  std::apply([](const auto&... list) { (load_list_soon(list), ...); }, lists);
}

/// For thoughts that are slow and may read anything of an `Agent`. The first of `units` is next.
inline void load_agents_ahead(const Thinker& thinker, std::span<const UnitId> units,
                              const auto& memories, const auto& inboxes) {
  if (units.size() <= 2) return;
  memories.load_ahead(units);
  const World& world = thinker.world();
  inboxes.prefetch(units[2]);
  world.prefetch_fighter(units[2]);
  world.timers.prefetch(units[2]);
  world.recovered.prefetch(units[2]);
  thinker.prefetch_look(units[1]);
  load_soon(world.timers[units[1]].cooldowns.begin());
  if (const UnitId target = world.target(units[1])) world.prefetch_fighter(target);
}

[[nodiscard]] inline UnitId unit_in(UnitId entry) { return entry; }
[[nodiscard]] UnitId unit_in(const auto& entry) { return entry.unit; }

}  // namespace engine

/// Calls `think` for each unit, in order. The first of a unit's lists names other units.
/// `weighs_them(unit)` says whether this thought will look at more of those than where they are.
[[gnu::always_inline]] inline void for_each_thinking(const Thinker& thinker,
                                                     std::span<const UnitId> units, Look look,
                                                     const auto& tables, auto&& lists_of,
                                                     auto&& weighs_them, auto&& think) {
  const World& world = thinker.world();
  thinker.for_each(
      units, [&](UnitId unit) { engine::load_rows_soon(tables, unit); },
      [&](UnitId unit) {
        engine::load_lists_soon(lists_of(unit));
        if (look == Look::for_the_nearest) world.grid().prefetch_occupants(world.tile(unit));
      },
      [&](UnitId unit) {
        look == Look::all_round
            ? thinker.prefetch_look(unit)
            : world.grid().prefetch_nearest(world.tile(unit), world.enemies_of(unit), world.map());
        const bool weighs = weighs_them(unit);
        for (const auto& entry : std::get<0>(lists_of(unit)))
          weighs ? world.prefetch_fighter(engine::unit_in(entry))
                 : world.prefetch_presence(engine::unit_in(entry));
      },
      think);
}

/// Likewise, where a thought looks only at where the listed units are.
[[gnu::always_inline]] inline void for_each_thinking(const Thinker& thinker,
                                                     std::span<const UnitId> units, Look look,
                                                     const auto& tables, auto&& lists_of,
                                                     auto&& think) {
  for_each_thinking(
      thinker, units, look, tables, lists_of, [](UnitId /*unit*/) { return false; }, think);
}

/// What a model reads when it hears a notice.
enum class Hearing : std::uint8_t { own_rows, both_parties };

/// Calls `hear` for each notice, in order.
[[gnu::always_inline]] inline void for_each_notice(const World& world,
                                                   std::span<const Notice> notices, Hearing hearing,
                                                   const auto& tables, auto&& lists_of,
                                                   auto&& hear) {
  for (const Notice& notice : notices) {
    if (&notices.back() - &notice >= 8) {
      const Notice& later = (&notice)[8];
      engine::load_rows_soon(tables, later.unit);
      engine::load_lists_soon(lists_of((&notice)[4].unit));
      if (hearing == Hearing::both_parties) {
        world.prefetch_fighter(later.unit);
        world.prefetch_fighter(later.other);
      }
    }
    hear(notice);
  }
}

/// Calls `visit` for each unit, in order.
[[gnu::always_inline]] inline void for_each_unit(std::span<const UnitId> units, const auto& tables,
                                                 auto&& lists_of, auto&& visit) {
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (i + 12 < units.size()) {
      engine::load_rows_soon(tables, units[i + 12]);
      engine::load_lists_soon(lists_of(units[i + 6]));
    }
    visit(units[i]);
  }
}

}  // namespace skirmish
